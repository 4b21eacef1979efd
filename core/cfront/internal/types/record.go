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

// named appends f if it has a name, and otherwise its named members.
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
		path = append(path, f)
		if f.Name != "" {
			break
		}
	}
	return path
}

// Depth returns how deeply t is nested: through its derivations, and the members of a record.
func (t *Type) Depth() int {
	switch {
	case t.IsPointer() && t.Elem.IsRecord(): // No walk follows it, since a record may point to itself.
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
