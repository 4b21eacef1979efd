package debuginfo

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/heddle-ir/heddle/core/internal/spell"
)

//go:embed nodes.txt
var nodesText string

// byName has the schemas of nodes.txt, whose head explains its lines. It is read when it is first needed.
var byName = sync.OnceValue(func() map[string]*Schema {
	table := map[string]*Schema{}
	var s *Schema
	for line := range strings.Lines(nodesText) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0, words[0] == "#":
		case words[0][0] == '!':
			s = &Schema{Name: words[0][1:], indices: map[string]int{}}
			table[s.Name] = s
		case words[0] == "numbered":
			for _, name := range words[1:] {
				s.Numbering = append(s.Numbering, s.Index(name))
			}
		default:
			field := parseField(words)
			s.indices[field.Name] = len(s.Fields)
			s.Fields = append(s.Fields, field)
		}
	}
	return table
})

// The words of nodes.txt. Those of forms and traits are in the order of their constants.
var (
	formWords = []string{
		"node", "string", "unsigned", "signed", "bool", "enum", "flags", "size", "bound", "exprbound", "wide", "list",
	}
	traitWords   = []string{"required", "nonnull", "always", "conditional", "keepsempty"}
	vocabularies = map[string]spell.Vocabulary{
		"callingConventions": CallingConventions,
		"checksumKinds":      ChecksumKinds,
		"emissionKinds":      EmissionKinds,
		"encodings":          Encodings,
		"enumKinds":          EnumKinds,
		"fixedPointKinds":    FixedPointKinds,
		"languageNames":      LanguageNames,
		"languages":          Languages,
		"macroKinds":         MacroKinds,
		"nameTableKinds":     NameTableKinds,
		"subprogramFlags":    SubprogramFlags,
		"tags":               Tags,
		"typeFlags":          TypeFlags,
	}
)

// parseField reads the words of a line such as "line: unsigned bits=32 always".
func parseField(words []string) Field {
	f := Field{Name: strings.TrimSuffix(words[0], ":"), Form: Form(slices.Index(formWords, words[1]))}
	switch f.Form {
	case Size:
		f.Max = math.MaxUint64
	case Flags:
		f.Max = math.MaxUint32
	}
	for _, word := range words[2:] {
		key, value, _ := strings.Cut(word, "=")
		switch key {
		case "words":
			f.Words = vocabularies[value]
		case "bits":
			bits, _ := strconv.Atoi(value)
			f.Max = math.MaxUint64 >> (64 - bits)
		case "max":
			f.Max, _ = strconv.ParseUint(value, 10, 64)
		case "default":
			f.Default = parseDefault(value, f.Words)
		default:
			f.Traits |= 1 << slices.Index(traitWords, word)
		}
	}
	return f
}

func parseDefault(word string, words spell.Vocabulary) uint64 {
	switch word {
	case "true":
		return 1
	case "absent":
		return Absent
	}
	value, _ := words.Value(word)
	return value
}
