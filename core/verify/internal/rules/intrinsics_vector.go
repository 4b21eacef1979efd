package rules

import "github.com/heddle-ir/heddle/core/ir"

// vectorIntrinsic checks the intrinsics of vectors, and of matrices, which are vectors read by columns.
func (c *checker) vectorIntrinsic(call *ir.Instr, family string) {
	t := call.Type()
	switch family {
	case "get.active.lane.mask":
		c.require(t.Elem() == ir.I1, "this must give a vector of i1")
	case "stepvector":
		c.require(t.Elem().IsInt() && t.Elem().Bits() >= 8, "this must give integers of at least 8 bits")
	case "experimental.get.vector.length":
		c.require(int32(intArg(call, 1)) > 0, "the vectorisation factor must be positive")
	case "vector.extract":
		c.subvector(call.Arg(0).Type(), t, intArg(call, 1))
	case "vector.insert":
		c.subvector(t, call.Arg(1).Type(), intArg(call, 2))
	case "vector.splice.left":
		c.require(intArg(call, 2) < c.fewestLanes(t), "the offset must be less than the number of lanes")
	case "vector.splice.right":
		c.require(intArg(call, 2) <= c.fewestLanes(t), "the offset must be at most the number of lanes")
	case "experimental.vp.splice":
		offset, lanes := int64(int32(intArg(call, 2))), int64(c.fewestLanes(t))
		c.require(-lanes <= offset && offset < lanes, "the offset must be from %d to %d", -lanes, lanes-1)
	case "vector.partial.reduce.add":
		c.require(t.Len() > 0 && call.Arg(1).Type().Len()%t.Len() == 0,
			"the input must have a multiple of the accumulator's lanes")
	case "vector.reduce.add", "vector.reduce.mul", "vector.reduce.and", "vector.reduce.or", "vector.reduce.xor",
		"vector.reduce.smax", "vector.reduce.smin", "vector.reduce.umax", "vector.reduce.umin":
		c.require(t.IsInt(), "this reduces integers, not '%s'", t)
	case "vector.reduce.fadd", "vector.reduce.fmul", "vector.reduce.fmax", "vector.reduce.fmin":
		c.require(t.IsFloat(), "this reduces floating-point numbers, not '%s'", t)
	case "matrix.multiply":
		rows, inner, columns := intArg(call, 2), intArg(call, 3), intArg(call, 4)
		c.matrix(t, rows, columns)
		c.matrix(call.Arg(0).Type(), rows, inner)
		c.matrix(call.Arg(1).Type(), inner, columns)
		c.require(call.Arg(0).Type().Elem() == t.Elem() && call.Arg(1).Type().Elem() == t.Elem(),
			"the matrices must have one type of element")
	case "matrix.transpose":
		c.matrix(t, intArg(call, 1), intArg(call, 2))
	case "matrix.column.major.load":
		c.matrixInMemory(call, t, 1)
	case "matrix.column.major.store":
		c.matrixInMemory(call, call.Arg(0).Type(), 2)
	}
}

// fewestLanes is the length of a vector at the function's smallest vscale.
func (c *checker) fewestLanes(t *ir.Type) uint64 {
	if vscale, ok := c.fn.Attrs.Fn.Get(ir.AttrVScaleRange); ok && t.IsScalable() {
		return t.Len() * (vscale.Int >> 32)
	}
	return t.Len()
}

// subvector checks that a part can lie in a vector from some index on.
func (c *checker) subvector(whole, part *ir.Type, index uint64) {
	c.require(whole.Elem() == part.Elem(), "'%s' cannot be part of '%s'", part, whole)
	c.require(part.Len() > 0 && index%part.Len() == 0,
		"the index must be a multiple of %d, the length of the part", part.Len())
	if whole.IsScalable() == part.IsScalable() {
		c.require(index < whole.Len() && index+part.Len() <= whole.Len(),
			"at index %d, '%s' runs past the end of '%s'", index, part, whole)
	}
}

// matrix checks that a vector has just the elements of a matrix of some size.
func (c *checker) matrix(t *ir.Type, rows, columns uint64) {
	c.require(t.Elem().IsInt() || t.Elem().IsFloat(),
		"a matrix holds integers or floating-point numbers, not '%s'", t.Elem())
	c.require(t.Len() == rows*columns, "'%s' is not a matrix of %d by %d", t, rows, columns)
}

// matrixInMemory checks an access whose arguments end with a stride, a flag, and the rows and columns. The stride
// is argument number strideAt.
func (c *checker) matrixInMemory(call *ir.Instr, t *ir.Type, strideAt int) {
	rows := intArg(call, strideAt+2)
	columns := intArg(call, strideAt+3)
	c.matrix(t, rows, columns)
	c.require(!is[ir.ConstInt](call.Arg(strideAt)) || intArg(call, strideAt) >= rows,
		"the stride must be at least the number of rows")
}
