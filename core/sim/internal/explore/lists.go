package explore

// grown returns a list with zeros added, if it is shorter than some length.
func grown[Elem any](list []Elem, length int) []Elem {
	return append(list, make([]Elem, max(length-len(list), 0))...)
}

// last returns nil for an empty list.
func last(events []*event) *event {
	if len(events) == 0 {
		return nil
	}
	return events[len(events)-1]
}

// without takes an event off the end of a list, if it is there.
func without(events []*event, e *event) []*event {
	if last(events) == e {
		return events[:len(events)-1]
	}
	return events
}

// filter returns a new list, which the caller may change.
func filter(events []*event, keep func(*event) bool) (kept []*event) {
	for _, e := range events {
		if keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}
