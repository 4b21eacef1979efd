package x64

import (
	"syscall"

	"golang.org/x/sys/cpu"
)

// IsSupported reports whether this machine can run the code. Every processor with BMI2 has lzcnt and popcnt too.
func IsSupported() bool { return cpu.X86.HasAVX && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 }

// mapCode returns a stack, and after it a copy of some code.
func mapCode(code []byte) ([]byte, error) {
	const noFile, flags = -1, syscall.MAP_PRIVATE | syscall.MAP_ANON | syscall.MAP_STACK
	mapping, err := syscall.Mmap(noFile, 0, stackBytes+len(code), syscall.PROT_READ|syscall.PROT_WRITE, flags)
	if err != nil {
		return nil, err
	}
	copy(mapping[stackBytes:], code)
	if err := syscall.Mprotect(mapping[stackBytes:], syscall.PROT_READ|syscall.PROT_EXEC); err != nil {
		unmap(mapping)
		return nil, err
	}
	return mapping, nil
}

func unmap(mapping []byte) { _ = syscall.Munmap(mapping) } // That fails only for what is no mapping.

// enter calls some code on a memory. Go cannot preempt it, so it must not run for long.
//
//go:noescape
func enter(code, memory *byte) (hasTrapped bool)
