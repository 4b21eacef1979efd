package filecheck

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// maxAttempts bounds the backtracking for a variable that one pattern both defines and uses.
const maxAttempts = 1 << 20

// A split says where each piece of a pattern starts in a text, and then where the last ends.
type split []int

// A searcher finds patterns. It compiles each regular expression once.
type searcher struct {
	ignoreCase bool
	compiled   map[string]*regexp.Regexp
}

// search returns the leftmost, longest match of a bound pattern, or nil.
func (s *searcher) search(p pattern, text string) (split, error) {
	if !s.ignoreCase && !slices.ContainsFunc(p, func(piece piece) bool { return piece.regex != "" }) {
		return searchText(p, text), nil
	}
	// Each piece is one group, so the groups' ends are the split.
	var source strings.Builder
	for i := range p {
		source.WriteString("(" + p.source(i) + ")")
	}
	whole, err := s.compile(source.String())
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(p, func(piece piece) bool { return piece.uses != "" }) {
		return s.searchRepeating(p, whole, text)
	}
	groups := whole.FindStringSubmatchIndex(text)
	if groups == nil {
		return nil, nil
	}
	found := split{groups[0]}
	for i := range p {
		found = append(found, groups[2*i+3])
	}
	return found, nil
}

// searchText is search for a pattern of plain text.
func searchText(p pattern, text string) split {
	var whole strings.Builder
	found := split{0}
	for _, piece := range p {
		whole.WriteString(piece.text)
		found = append(found, whole.Len())
	}
	start := strings.Index(text, whole.String())
	if start < 0 {
		return nil
	}
	for i := range found {
		found[i] += start
	}
	return found
}

func (s *searcher) compile(source string) (*regexp.Regexp, error) {
	if regex := s.compiled[source]; regex != nil {
		return regex, nil
	}
	flags := "(?m)"
	if s.ignoreCase {
		flags = "(?mi)"
	}
	regex, err := regexp.Compile(flags + source)
	if err != nil {
		return nil, err
	}
	regex.Longest()
	s.compiled[source] = regex
	return regex, nil
}

// searchRepeating finds a pattern that uses a variable of its own, which Go's
// regular expressions cannot say. Each match of loose, in which a use may differ
// from its definition, is a candidate to be split by backtracking.
func (s *searcher) searchRepeating(p pattern, loose *regexp.Regexp, text string) (split, error) {
	b := backtracker{pattern: p, exact: make([]*regexp.Regexp, len(p))}
	for i, piece := range p {
		if piece.uses == "" {
			b.exact[i], _ = s.compile(`\A(?:` + p.source(i) + ")") // It compiled as a part of loose.
		}
	}
	for from := 0; from <= len(text) && b.attempts <= maxAttempts; from++ {
		candidate := loose.FindStringIndex(text[from:])
		if candidate == nil {
			return nil, nil
		}
		b.text = text[:from+candidate[1]]
		from += candidate[0]
		if found := b.extend(split{from}); found != nil {
			return found, nil
		}
	}
	if b.attempts > maxAttempts {
		return nil, errors.New("the pattern has too many ways to match the variable that it both defines and uses")
	}
	return nil, nil
}

// A backtracker tries the ways to split a text among a pattern's pieces, the longest match of each piece first.
type backtracker struct {
	pattern pattern
	// exact matches each piece at the start of a text. A use of a variable has none.
	exact    []*regexp.Regexp
	text     string
	attempts int
}

// extend completes the split of the first pieces, or returns nil.
func (b *backtracker) extend(found split) split {
	i := len(found) - 1
	if i == len(b.pattern) {
		return found
	}
	at := found[i]
	if name := b.pattern[i].uses; name != "" {
		definition := b.pattern[:i].definition(name)
		value := b.text[found[definition]:found[definition+1]]
		if !strings.HasPrefix(b.text[at:], value) {
			return nil
		}
		return b.extend(append(found, at+len(value)))
	}
	for limit := len(b.text); limit >= at && b.attempts <= maxAttempts; limit-- {
		b.attempts++
		longest := b.exact[i].FindStringIndex(b.text[at:limit])
		if longest == nil {
			break
		}
		limit = at + longest[1]
		if !b.anchored(i, at, limit) {
			continue
		}
		if whole := b.extend(append(found, limit)); whole != nil {
			return whole
		}
	}
	return nil
}

// anchored says whether a piece's '^' and '$' hold in the text, and not just in the part that it was shown.
func (b *backtracker) anchored(i, start, end int) bool {
	regex := b.pattern[i].regex
	mustStartLine := strings.HasPrefix(regex, "^")
	mustEndLine := strings.HasSuffix(regex, "$") && !strings.HasSuffix(regex, `\$`)
	startsLine := start == 0 || b.text[start-1] == '\n'
	endsLine := end == len(b.text) || b.text[end] == '\n'
	return (startsLine || !mustStartLine) && (endsLine || !mustEndLine)
}
