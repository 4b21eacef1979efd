//go:build !linux && !darwin

package gojs

import "context"

func withMemory(ctx context.Context) context.Context { return ctx }
