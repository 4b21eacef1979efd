package finding

import (
	"maps"
	"slices"
	"strings"
)

// maxFindings bounds a Set, since nobody reads more and each costs time to word.
const maxFindings = 100

// A Set has one finding for each kind and group of places, in the order found.
type Set struct {
	List []Finding
	seen map[string]bool
}

// Add adds a finding unless one like it is there, and reports whether it did.
// A finding that ends the execution is kept however full the set is.
func (s *Set) Add(f Finding) bool {
	keys := f.keys()
	known := slices.ContainsFunc(keys, func(key string) bool { return s.seen[key] })
	if known || s.IsFull() && (f.Kind == DataRace || f.Kind == Uninitialized) {
		return false
	} else if s.seen == nil {
		s.seen = map[string]bool{}
	}
	for _, key := range keys {
		s.seen[key] = true
	}
	s.List = append(s.List, f)
	return true
}

// IsFull reports whether the set has all that it keeps of findings after which the execution goes on.
func (s *Set) IsFull() bool { return len(s.List) >= maxFindings }

// Has reports whether a finding like f is there.
func (s *Set) Has(f Finding) bool {
	return slices.ContainsFunc(f.keys(), func(key string) bool { return s.seen[key] })
}

// Clone returns a set to which findings can be added without changing s.
func (s *Set) Clone() Set { return Set{List: slices.Clone(s.List), seen: maps.Clone(s.seen)} }

// keys returns what makes findings alike: their places, or else their lines and their variable.
func (f Finding) keys() []string {
	key := func(about string, columns bool) string {
		var places []string
		for _, at := range f.Locations[:len(f.Locations)-f.asides] {
			if !columns {
				at.Column = 0
			}
			places = append(places, at.String())
		}
		slices.Sort(places)
		return strings.Join(append(slices.Compact(places), f.Kind, about), " ")
	}
	if f.variable == "" {
		return []string{key("", true)}
	}
	return []string{key("", true), key(f.variable, false)}
}
