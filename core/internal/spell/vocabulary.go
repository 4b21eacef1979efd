package spell

import "iter"

// A Vocabulary gives words to numbers, or to the bits of a mask.
type Vocabulary []Term

// A Term is a word and what it stands for. It is an alias so that other packages can list terms without keys.
type Term = struct {
	Word  string
	Value uint64
}

// Value returns what a word stands for.
func (v Vocabulary) Value(word string) (uint64, bool) {
	for _, term := range v {
		if term.Word == word {
			return term.Value, true
		}
	}
	return 0, false
}

// Word returns the first word for a value, or "".
func (v Vocabulary) Word(value uint64) string {
	for _, term := range v {
		if term.Value == value {
			return term.Word
		}
	}
	return ""
}

// All yields every word.
func (v Vocabulary) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, term := range v {
			if !yield(term.Word) {
				return
			}
		}
	}
}

// Words spells a mask, taking each term in turn whose bits are all still left.
func (v Vocabulary) Words(mask uint64) []string {
	var words []string
	for _, term := range v {
		if term.Value != 0 && mask&term.Value == term.Value {
			words = append(words, term.Word)
			mask &^= term.Value
		}
	}
	return words
}

// AllocKinds are the words of the allockind attribute.
var AllocKinds = Vocabulary{
	{"alloc", 1}, {"realloc", 2}, {"free", 4}, {"uninitialized", 8}, {"zeroed", 16}, {"aligned", 32},
}

// FloatClasses are the words of the nofpclass attribute.
var FloatClasses = Vocabulary{
	{"all", 1023}, {"nan", 3}, {"snan", 1}, {"qnan", 2}, {"inf", 516}, {"ninf", 4}, {"pinf", 512},
	{"zero", 96}, {"nzero", 32}, {"pzero", 64}, {"sub", 144}, {"nsub", 16}, {"psub", 128},
	{"norm", 264}, {"nnorm", 8}, {"pnorm", 256},
}
