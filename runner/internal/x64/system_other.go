//go:build !linux || !amd64

package x64

import "errors"

// IsSupported reports whether this machine can run the code.
func IsSupported() bool { return false }

func mapCode([]byte) ([]byte, error) { return nil, errors.ErrUnsupported }

func unmap([]byte) {}

func enter(_, _ *byte) (hasTrapped bool) { panic(errors.ErrUnsupported) }
