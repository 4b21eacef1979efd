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
	key := f.key()
	if s.seen[key] || len(s.List) >= maxFindings && (f.Kind == DataRace || f.Kind == Uninitialized) {
		return false
	} else if s.seen == nil {
		s.seen = map[string]bool{}
	}
	s.seen[key], s.List = true, append(s.List, f)
	return true
}

// Clone returns a set to which findings can be added without changing s.
func (s *Set) Clone() Set { return Set{List: slices.Clone(s.List), seen: maps.Clone(s.seen)} }

func (f Finding) key() string {
	var places []string
	for _, at := range f.Locations {
		places = append(places, at.String())
	}
	slices.Sort(places)
	return f.Kind + " " + strings.Join(slices.Compact(places), " ")
}
