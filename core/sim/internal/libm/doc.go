// Package libm computes the elementary functions from exactly rounded
// operations alone, so that every host gets the same bits. Go's package math
// does not promise that.
//
// Results have about 66 good bits. Rounded to a double they are nearly always
// the correctly rounded value, which is what glibc nearly always returns.
//
// # Method
//
// All arithmetic is on a [Wide], a pair of doubles. Most functions then take three steps:
//
//  1. An identity splits the argument into a point of a table and a rest that is smaller than 1/128.
//  2. A short Taylor series gives the function of the rest. Only its first terms need a Wide.
//  3. The identity puts the two together.
//
// The tables are worked out at their first use, by slow series, so there are no fitted constants to take on trust.
//
// # The order of reading
//
//	wide.go                              the arithmetic
//	libm.go                              the functions by name, with their domains
//	exp.go, trigonometry.go, special.go  how each is computed
//	exact.go                             roundings, remainders and the like
//	quick.go                             the tables of compiled code
//	complex.go, complex_trigonometry.go  complex.h
package libm
