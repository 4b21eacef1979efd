package types

import "github.com/heddle-ir/heddle/core/diag"

// A Record is the identity and the layout of a struct or a union.
type Record struct {
	// Tag is "" for an unnamed record, and Alias is then its first typedef.
	Tag, Alias string
	IsUnion    bool
	Complete   bool
	// HasConst says that a member at some depth is const.
	HasConst    bool
	Fields      []*Field
	Size, Align int64
	// Depth is how deeply aggregates are nested in the record.
	Depth int

	// members gives the field that has or holds each name.
	members map[string]*Field
}

// A Field is a member of a record. One without a name is padding if it is a
// bit-field, and otherwise a record whose members count as the parent's.
type Field struct {
	Name  string
	Type  *Type
	Range diag.Range
	// Index is the position among the record's Fields.
	Index int
	// Offset is in bytes. For a bit-field it is that of its storage.
	Offset int64

	// A bit-field has Width bits, from bit Shift of an integer of Storage bytes.
	IsBitField            bool
	Width, Shift, Storage int64

	// MinAlign and Packed are what the declaration asks for.
	MinAlign int64
	Packed   bool
}

// IsPadding reports whether f is a bit-field without a name.
func (f *Field) IsPadding() bool { return f.IsBitField && f.Name == "" }

// Type returns the type that r is.
func (r *Record) Type() *Type { return &Type{Kind: RecordKind, Record: r} }

// Keyword returns "struct" or "union".
func (r *Record) Keyword() string {
	if r.IsUnion {
		return "union"
	}
	return "struct"
}

// Add appends a field. If it repeats a name, Add returns the two fields of that name.
func (r *Record) Add(f *Field) (repeated, earlier *Field) {
	f.Index = len(r.Fields)
	r.Fields = append(r.Fields, f)
	if r.members == nil {
		r.members = map[string]*Field{}
	}
	for _, named := range f.named(nil) {
		if path := r.Path(named.Name); path != nil {
			return named, path[len(path)-1]
		}
		r.members[named.Name] = f
	}
	return nil, nil
}

// named appends f, or the named members of an anonymous f.
func (f *Field) named(to []*Field) []*Field {
	if f.Name != "" {
		return append(to, f)
	}
	if f.Type.IsRecord() {
		for _, inner := range f.Type.Record.Fields {
			to = inner.named(to)
		}
	}
	return to
}

// Names yields the name of each member, in no fixed order.
func (r *Record) Names(yield func(string) bool) {
	for name := range r.members {
		if !yield(name) {
			return
		}
	}
}

// Path returns the fields that lead to a member, through anonymous records, or nil.
func (r *Record) Path(name string) (path []*Field) {
	for f := r.members[name]; f != nil; f = f.Type.Record.members[name] {
		if path = append(path, f); f.Name != "" {
			break
		}
	}
	return path
}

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
		next = min(r.place(f, next, packing), 8*MaxSize+8)
		end = max(end, next)
		inner := f.Type.Innermost()
		r.HasConst = r.HasConst || inner.Has(Const) || inner.IsRecord() && inner.Record.HasConst
		r.Depth = max(r.Depth, f.Type.Depth())
	}
	r.Size, r.Complete = AlignUp(AlignUp(end, 8)/8, r.Align), true
	r.shareStorage()
}

// place puts a field at or after a bit, and returns the bit after it.
func (r *Record) place(f *Field, next int64, packing Packing) int64 {
	natural, packed := f.Type.Align(), packing.Packed || f.Packed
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
	straddles := next%(8*natural)+f.Width > 8*f.Type.Size()
	if f.MinAlign != 0 {
		next = AlignUp(next, 8*align)
	} else if f.Width == 0 || straddles && !packed && packing.MaxAlign == 0 {
		next = AlignUp(next, 8*natural)
	}
	f.Offset, f.Shift = next/8, next%8
	f.Storage = AlignUp(f.Shift+f.Width, 8) / 8
	return next + f.Width
}

// shareStorage gives each run of adjacent bit-fields one integer, if it fits in
// eight bytes: to C they are one memory location, on which threads can race.
func (r *Record) shareStorage() {
	for first := 0; first < len(r.Fields) && !r.IsUnion; first++ {
		start, last := r.Fields[first].Offset, first
		for last < len(r.Fields) && r.Fields[last].Width > 0 && r.Fields[last].Offset+r.Fields[last].Storage <= start+8 {
			last++
		}
		if last == first {
			continue
		}
		size := r.Fields[last-1].Offset + r.Fields[last-1].Storage - start
		for _, f := range r.Fields[first:last] {
			f.Offset, f.Shift, f.Storage = start, f.Shift+8*(f.Offset-start), size
		}
		first = last - 1
	}
}

// Depth returns how deeply t is nested: through its derivations, and the members of a record.
func (t *Type) Depth() int {
	switch {
	case t.IsPointer() && t.Elem.IsRecord():
		return 1
	case t.Elem != nil:
		return 1 + t.Elem.Depth()
	case t.Record != nil:
		return 1 + t.Record.Depth
	}
	return 0
}

// Parts counts the types that t is spelt with. Typedefs can double that at
// each step, so the count stops soon after a limit.
func (t *Type) Parts(limit int) (count int) {
	for ; t != nil && count <= limit; t = t.Elem {
		count++
		for _, param := range t.Params {
			count += param.Parts(limit - count)
		}
	}
	return count
}

// AlignUp rounds n up to a multiple of align.
func AlignUp(n, align int64) int64 { return (n + align - 1) / align * align }

// VaList is __builtin_va_list: an array of one System V cursor.
var VaList = func() *Type {
	cursor := &Record{Tag: "__va_list_tag"}
	cursor.Add(&Field{Name: "gp_offset", Type: UInt})
	cursor.Add(&Field{Name: "fp_offset", Type: UInt})
	cursor.Add(&Field{Name: "overflow_arg_area", Type: VoidPointer})
	cursor.Add(&Field{Name: "reg_save_area", Type: VoidPointer})
	cursor.Layout(Packing{})
	return ArrayOf(cursor.Type(), 1)
}()
