// Package asm reads and prints LLVM 22's text format, the .ll file.
package asm
