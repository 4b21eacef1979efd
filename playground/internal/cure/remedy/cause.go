package remedy

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/outline"
)

// This file answers the questions from which the reason is made when a race has no cure.

// StatefulCall returns the function of the library in whose own memory a race is, or "".
func (p *Problem) StatefulCall() string {
	if !strings.Contains(p.Message, "memory of the runtime library") {
		return ""
	}
	return p.RacingCall()
}

// Generator returns the function of the library on whose state for random numbers a race is, or "".
func (p *Problem) Generator() string {
	if name := p.RacingCall(); slices.Contains(generators, name) {
		return name
	}
	return ""
}

// RacingCall returns the function of the library that makes a race's first access, or "".
func (p *Problem) RacingCall() string {
	if p.Kind != race || len(p.Sides) == 0 || p.Sides[0].Use != nil {
		return ""
	}
	for _, call := range p.Sides[0].Stmt.Calls {
		if call.Range.Start == p.Locations[0].Range.Start {
			return call.Name
		}
	}
	return ""
}

// Overwritten returns the variable of a race between two plain stores that no old value goes into, or nil.
func (p *Problem) Overwritten() *outline.Variable {
	isPlainStore := func(side Side) bool {
		use := side.Use
		return use != nil && use.IsWhole && use.Writes && !side.Stmt.UsesOf(use.Variable)[0].Reads
	}
	if p.Kind != race || !every(p.Sides, isPlainStore) {
		return nil
	}
	return p.variable()
}

// Narrowing returns a store of the race that is too narrow for the maximum or the minimum that it keeps, or nil.
func (p *Problem) Narrowing() *outline.Use {
	if p.Kind != race {
		return nil
	}
	for _, use := range p.rivals() {
		if use.Narrows != "" {
			return use
		}
	}
	return nil
}
