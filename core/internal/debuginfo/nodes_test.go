package debuginfo

import (
	"slices"
	"testing"
)

// A word that is misspelt in a table becomes a zero or a -1, which this finds.
func TestEveryWordInTheTablesIsKnown(t *testing.T) {
	for kind := range Kinds() {
		schema := Lookup(kind)
		if slices.Contains(schema.Numbering, -1) {
			t.Errorf("%s numbers a field that it lacks", kind)
		}
		for _, f := range schema.Fields {
			needsWords := f.Form == Enum || f.Form == Flags
			if f.Form > List || needsWords != (f.Words != nil) || f.Form == Unsigned && f.Max == 0 {
				t.Errorf("the field %s of %s is incomplete", f.Name, kind)
			}
		}
	}
	if _, ok := arities()[0]; ok {
		t.Error("an allowed operation has no code")
	}
}
