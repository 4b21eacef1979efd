package openmp

import (
	"slices"
	"testing"
)

// A constant without a row would have no name, and a name with two rows would hide the second.
func TestEveryNameIsInItsTableOnce(t *testing.T) {
	var directives []string
	for _, s := range spellings() {
		directives = append(directives, s.name)
	}
	tables := map[string][]string{
		"directive": directives,
		"clause":    spell(clausesWhere(func(ClauseKind) bool { return true })),
		"keyword":   keywordNames[NoKeyword+1:],
	}
	for table, names := range tables {
		for i, name := range names {
			if name == "" || slices.Index(names, name) != i {
				t.Errorf("%s %d has the name %q, which is empty or taken", table, i, name)
			}
		}
	}
}

func TestEveryClauseCanBeWritten(t *testing.T) {
	takingKeywords := []argument{aKeyword, aSchedule, aMappingRule, someDependences}
	for _, clause := range clauseTable {
		if len(clause.on) == 0 {
			t.Errorf("no directive takes '%s'", clause.name)
		}
		if slices.Contains(takingKeywords, clause.takes) != (len(clause.keywords) > 0) {
			t.Errorf("the keywords of '%s' do not suit the form of its argument", clause.name)
		}
		// These forms are read by declarative.go alone.
		isDeclarative := clause.takes == someDeviceNames || clause.takes == anythingUnchecked
		for _, directive := range clause.on {
			if isDeclarative && directive.info().body != declarative {
				t.Errorf("'%s' cannot read the argument of '%s'", directive, clause.name)
			}
		}
	}
}
