package cache

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/cost"
)

// mostTrails bounds what a Sampler remembers.
const mostTrails = 1 << 10

type streamKey struct {
	site uint32
	pool pool
}

// A span is a range of offsets, with both its ends.
type span struct{ low, high int64 }

func (s span) bytes() int64             { return s.high - s.low + 1 }
func (s span) join(other span) span     { return span{min(s.low, other.low), max(s.high, other.high)} }
func (s span) overlaps(other span) bool { return s.low <= other.high && other.low <= s.high }

// A trail is what all the windows so far have shown of one instruction in one pool.
type trail struct {
	// seen has all its accesses, and last is the offset of the latest.
	seen span
	last int64
	// stride is the usual distance between two accesses, or 0 if there is none.
	stride int64
	// run, unless it is 0, is after how many accesses it has been seen to go back, as an inner loop does.
	// It then started shift bytes from where it had before. Since then it has made onward accesses.
	run, shift, onward int64
}

// A stream is the accesses of one instruction to one pool, within a window.
type stream struct {
	streamKey
	trail
	blamed uint32
	writes bool
	// window has its count accesses, each of size bytes.
	window      span
	count, size int64
	// fresh is how many bytes they bring into the cache. One that is 8 bytes from an earlier access brings 8,
	// and not a line one time in eight: so a short window gives the average of a long one.
	fresh int64
	// reach is how much of the pool the instruction is taken to go through before it starts again.
	reach, extent int64
}

// isDense reports whether the stream goes through neighbouring lines, which the prefetcher follows.
func (s *stream) isDense() bool {
	if s.stride != 0 {
		return abs(s.stride) <= cost.PrefetchedStride
	}
	return s.fresh < s.count*cost.Line/2
}

// isScattered reports whether the stream has no pattern at all.
func (s *stream) isScattered() bool { return s.stride == 0 && !s.isDense() }

// findStreams sorts the window's accesses into the streams of the Pace.
func (s *Sampler) findStreams() {
	var offsets [mostAccesses]int64
	for first := range s.accesses {
		access := &s.accesses[first]
		key := streamKey{site: access.Site, pool: access.pool}
		if access.staysCached() || s.Pace.hasStream(key) {
			continue
		}
		found := stream{
			streamKey: key, blamed: access.Blamed, writes: access.Writes,
			size: int64(access.Size), extent: access.extent,
		}
		// The first access only shows where the stream is.
		own := append(offsets[:0], access.offset)
		for i := first + 1; i < len(s.accesses); i++ {
			if next := &s.accesses[i]; next.Site == key.site && next.pool == key.pool {
				own = append(own, next.offset)
				found.fresh += freshBytes(next, s.accesses[:i])
			}
		}
		s.follow(&found, own)
		s.Pace.streams = append(s.Pace.streams, found)
	}
}

func (p *Pace) hasStream(key streamKey) bool {
	for i := range p.streams {
		if p.streams[i].streamKey == key {
			return true
		}
	}
	return false
}

// freshBytes returns how far an access is from the nearest of some earlier ones, up to a line.
func freshBytes(access *Access, earlier []Access) int64 {
	nearest := int64(cost.Line)
	for i := len(earlier) - 1; i >= 0 && nearest > 0; i-- {
		distance := abs(earlier[i].offset - access.offset)
		if distance < nearest && earlier[i].pool == access.pool {
			nearest = distance
		}
	}
	return nearest
}

// follow completes a stream from its offsets and its trail, and adds it to that.
func (s *Sampler) follow(found *stream, offsets []int64) {
	found.window = span{slices.Min(offsets), slices.Max(offsets)}
	found.count = int64(len(offsets))
	t, isKnown := s.trails[found.streamKey]
	if !isKnown {
		if s.trails == nil || len(s.trails) >= mostTrails {
			s.trails = map[streamKey]*trail{}
		}
		t = &trail{seen: found.window, last: offsets[0]}
		s.trails[found.streamKey] = t
	}
	if found.count > 1 {
		found.fresh = found.fresh * found.count / (found.count - 1)
		t.learn(offsets)
	} else if offsets[0] != t.last {
		// One access shows no pattern, so it gets the kindest.
		found.fresh = found.size
	}
	isRevisit := isKnown && t.seen.join(found.window) == t.seen
	t.seen = t.seen.join(found.window)
	t.last = offsets[len(offsets)-1]
	found.trail = *t

	// A sweep that breaks new ground may go on to the end of its object.
	found.reach = t.seen.bytes()
	if !isRevisit && !found.isScattered() {
		found.reach = max(found.reach, found.extent)
	}
}

// learn sets the stride and the run from two or more offsets in a row.
func (t *trail) learn(offsets []int64) {
	stride := strideOf(offsets, t.stride)
	// A run that is long overdue was that of an earlier loop.
	const overdue = 16
	if stride != t.stride || t.onward > overdue*t.run {
		t.run = 0
	}
	t.stride = stride
	if stride == 0 {
		return
	}
	for i := 1; i < len(offsets); i++ {
		t.onward++
		back := offsets[i-1] - offsets[i]
		strides := (back + stride/2) / stride
		if strides > 0 {
			t.run = strides + 1
			t.shift = abs(back - strides*stride)
			t.onward = 0
		}
	}
}

// strideOf returns the distance that most offsets are from the one before, or 0. A lone distance
// counts only if it is the former stride.
func strideOf(offsets []int64, former int64) int64 {
	if len(offsets) == 2 && offsets[1]-offsets[0] == former {
		return former
	}
	var stride int64
	repeats := 0
	for i := 2; i < len(offsets); i++ {
		if distance := offsets[i] - offsets[i-1]; distance == offsets[i-1]-offsets[i-2] {
			stride = distance
			repeats++
		}
	}
	if 3*repeats < len(offsets)-2 {
		return 0
	}
	return stride
}

func abs(x int64) int64 { return max(x, -x) }
