package machine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A span is a guest.Span that has not ended.
type span struct {
	guest.Span
	site uint32
}

// Enter implements guest.Narrator.
func (t *Thread) Enter(s guest.Span) { t.spans = append(t.spans, span{s, t.site()}) }

// Leave implements guest.Narrator.
func (t *Thread) Leave(kind guest.SpanKind, key guest.Key) {
	for i, s := range slices.Backward(t.spans) {
		if s.Kind == kind && s.Key == key {
			t.spans = slices.Delete(t.spans, i, i+1)
			return
		}
	}
}
