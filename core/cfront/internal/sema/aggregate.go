package sema

import (
	"cmp"
	"math"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// maxRepeated bounds the elements that the range designators of one unit make.
const maxRepeated = 1 << 20

// A cursor is the next element to initialise within one pair of braces. Where
// braces are left out, it goes down into the elements.
type cursor struct {
	*Checker
	levels []level
}

// A level is an aggregate with the index of its current element.
type level struct {
	list  *ast.InitList
	index int64
}

func (c *Checker) aggregate(t *types.Type, init *Initializer) ast.Expr {
	list := &ast.InitList{Info: ast.Info{T: t, At: init.Range}}
	at := cursor{c, []level{{list: list}}}
	for _, item := range init.List {
		if !at.place(item, item.Designators) {
			break
		}
	}
	c.finishList(list)
	return list
}

// finishList gives the lists their heights, and the arrays of unknown length their lengths.
func (c *Checker) finishList(list *ast.InitList) {
	for _, element := range list.Elements {
		if inner, isList := element.Value.(*ast.InitList); isList && inner.Height == 0 {
			c.finishList(inner)
		}
		list.Height = max(list.Height, c.info(list.T, list.At, unknown, element.Value).Height)
	}
	if t, n := list.T, len(list.Elements); !t.IsComplete() {
		length := int64(0)
		if n > 0 {
			length = list.Elements[n-1].Index + 1
		}
		list.T = types.ArrayOf(t.Elem, length)
	}
}

func (at *cursor) top() *level { return &at.levels[len(at.levels)-1] }

// element returns the type of the current element, or nil past the last. It steps over padding.
func (l *level) element() *types.Type {
	t := l.list.T
	if t.IsArray() {
		if t.Len != types.Unknown && l.index >= t.Len {
			return nil
		}
		return t.Elem
	}
	for fields := t.Record.Fields; l.index < int64(len(fields)); l.index++ {
		if !fields[l.index].IsPadding() {
			return fields[l.index].Type
		}
	}
	return nil
}

func (l *level) advance() {
	if l.index++; l.list.T.IsUnion() {
		l.index = math.MaxInt64
	}
}

// slot returns the place of the current element's value, which is nil if it has none yet.
func (l *level) slot() *ast.Expr {
	list := l.list
	i, found := slices.BinarySearchFunc(list.Elements, l.index, func(e ast.Element, index int64) int { return cmp.Compare(e.Index, index) })
	if !found {
		if list.T.IsUnion() {
			list.Elements, i = nil, 0
		}
		list.Elements = slices.Insert(list.Elements, i, ast.Element{Index: l.index})
	}
	return &list.Elements[i].Value
}

// descend enters the current element, an aggregate, and keeps what it holds so far.
func (at *cursor) descend(where diag.Range) {
	t, slot := at.top().element(), at.top().slot()
	list, isList := (*slot).(*ast.InitList)
	if !isList {
		list = &ast.InitList{Info: ast.Info{T: t, At: where}, Base: *slot}
		*slot = list
	}
	list.Height = 0
	at.levels = append(at.levels, level{list: list})
}

// place initialises the element that designators name, or else the next. It returns false to give up on the list.
func (at *cursor) place(item *Initializer, designators []Designator) bool {
	if i := slices.IndexFunc(designators, func(d Designator) bool { return d.Last != nil }); i >= 0 {
		return at.placeRange(item, slices.Clone(designators), i)
	}
	if !at.designate(designators, item.Range) {
		return false
	}
	for {
		t := at.top().element()
		switch {
		case t == nil && len(at.levels) == 1:
			at.Warnf(item.Range, "excess elements in the initializer of %s", at.top().list.T.Quoted())
			return false
		case t == nil:
			at.levels = at.levels[:len(at.levels)-1]
			at.top().advance()
		case item.Value == nil || !t.IsAggregate() || anyBad(item.Value) || initializesWhole(t, item.Value):
			value := at.initializer(t, item)
			*at.top().slot() = value
			at.top().advance()
			return true
		case t.IsComplete() && t.Size() == 0:
			at.Errorf(item.Range, "the initializer of the empty %s needs its own braces", t.Quoted())
			return false
		default:
			at.descend(item.Range)
		}
	}
}

// placeRange places an item once for each index of one of its designators.
func (at *cursor) placeRange(item *Initializer, designators []Designator, which int) bool {
	d := designators[which]
	first, firstOK := at.IntegerConstant(d.Index, "an array designator")
	last, lastOK := at.IntegerConstant(d.Last, "an array designator")
	switch {
	case !firstOK || !lastOK:
		return false
	case first > last:
		at.Errorf(span(d.Index, d.Last), "this range of elements is empty")
		return false
	case item.hasEffects():
		at.Errorf(item.Range, "a value with side effects is not supported for a range of elements")
		return false
	}
	for offset := range uint64(last-first) + 1 {
		if at.repeated++; at.repeated > maxRepeated {
			at.Fatalf(item.Range, "ranges of elements exceed the limit of %d in all", maxRepeated)
		}
		designators[which] = Designator{Index: at.Integer(types.Long, first+int64(offset), d.Index.Range())}
		if !at.place(item, designators) {
			return false
		}
	}
	return true
}

func (init *Initializer) hasEffects() bool {
	if init.Value == nil {
		return slices.ContainsFunc(init.List, (*Initializer).hasEffects)
	}
	for node := range ast.Preorder(init.Value) {
		switch node.(type) {
		case *ast.Call, *ast.Assign, *ast.IncDec, *ast.StmtExpr, *ast.Atomic:
			return true
		}
	}
	return false
}

func (at *cursor) designate(designators []Designator, where diag.Range) bool {
	for i, d := range designators {
		t := at.levels[0].list.T
		if i == 0 {
			at.levels = at.levels[:1]
		} else {
			t = at.top().element()
		}
		if d.Index != nil && !t.IsArray() || d.Index == nil && !t.IsRecord() {
			if !t.IsInvalid() {
				at.Errorf(where, "this designator does not fit the type %s", t.Quoted())
			}
			return false
		}
		if i > 0 {
			at.descend(where)
		}
		if d.Index != nil && !at.goToIndex(d.Index) || d.Index == nil && !at.goToField(d.Field) {
			return false
		}
	}
	return true
}

func (at *cursor) goToIndex(index ast.Expr) bool {
	t := at.top().list.T
	n, ok := at.IntegerConstant(index, "an array designator")
	if ok && (n < 0 || t.Len != types.Unknown && n >= t.Len || n > types.MaxSize/max(t.Elem.Size(), 1)) {
		at.Errorf(index.Range(), "index %d is outside the array %s", n, t.Quoted())
		return false
	}
	at.top().index = n
	return ok
}

func (at *cursor) goToField(name token.Token) bool {
	fields := at.fieldPath(at.top().list.T, name)
	for i, f := range fields {
		if i > 0 {
			at.descend(name.Range)
		}
		at.top().index = int64(f.Index)
	}
	return fields != nil
}
