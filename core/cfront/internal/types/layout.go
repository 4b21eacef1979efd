package types

// Packing is what attributes and #pragma pack ask of a record.
type Packing struct {
	Packed bool
	// MinAlign is for the whole record, and MaxAlign for each member. Either may be 0.
	MinAlign, MaxAlign int64
}

// MaxSize is the size of the largest object. Its bits can be counted in an int64.
const MaxSize = 1 << 56

// Layout places the fields by the System V rules, and completes r.
func (r *Record) Layout(packing Packing) {
	var next, end int64 // In bits.
	r.Align = max(packing.MinAlign, 1)
	for _, f := range r.Fields {
		if r.IsUnion {
			next = 0
		}
		// The bound keeps the sum from overflowing, and leaves the record too large for the checker.
		next = min(r.place(f, next, packing), 8*MaxSize+8)
		end = max(end, next)
		inner := f.Type.Innermost()
		r.HasConst = r.HasConst || inner.Has(Const) || inner.IsRecord() && inner.Record.HasConst
		r.Depth = max(r.Depth, f.Type.Depth())
	}
	r.Size = AlignUp(bytesFor(end), r.Align)
	r.Complete = true
	r.shareStorage()
}

// place puts a field at or after a bit, and returns the bit after it.
func (r *Record) place(f *Field, next int64, packing Packing) int64 {
	natural := f.Type.Align()
	packed := packing.Packed || f.Packed
	align := max(natural, f.MinAlign)
	if packed {
		align = max(1, f.MinAlign)
	}
	if packing.MaxAlign != 0 {
		align = min(align, packing.MaxAlign)
	}
	if !f.IsPadding() {
		r.Align = max(r.Align, align)
	}
	if !f.IsBitField {
		f.Offset = AlignUp(next, 8*align) / 8
		return 8 * (f.Offset + f.Type.Size())
	}
	// Unless it is packed, a bit-field lies within one aligned object of its type. One of width 0 ends that object.
	straddles := next%(8*natural)+f.Width > 8*f.Type.Size()
	if f.MinAlign != 0 {
		next = AlignUp(next, 8*align)
	} else if f.Width == 0 || straddles && !packed && packing.MaxAlign == 0 {
		next = AlignUp(next, 8*natural)
	}
	f.Offset = next / 8
	f.Shift = next % 8
	f.Storage = bytesFor(f.Shift + f.Width)
	return next + f.Width
}

// bytesFor returns how many bytes hold some bits.
func bytesFor(bits int64) int64 { return (bits + 7) / 8 }

// shareStorage gives each run of adjacent bit-fields one integer, if it fits in
// eight bytes: to C they are one memory location, on which threads can race.
func (r *Record) shareStorage() {
	if r.IsUnion {
		return
	}
	rest := r.Fields
	for len(rest) > 0 {
		start := rest[0].Offset
		count := 0
		for count < len(rest) && rest[count].Width > 0 && rest[count].storageEnd() <= start+8 {
			count++
		}
		if count == 0 {
			rest = rest[1:]
			continue
		}
		size := rest[count-1].storageEnd() - start
		for _, f := range rest[:count] {
			f.Shift += 8 * (f.Offset - start)
			f.Offset = start
			f.Storage = size
		}
		rest = rest[count:]
	}
}

func (f *Field) storageEnd() int64 { return f.Offset + f.Storage }

// AlignUp rounds n up to a multiple of align.
func AlignUp(n, align int64) int64 { return (n + align - 1) / align * align }
