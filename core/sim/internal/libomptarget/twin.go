package libomptarget

// A kernel mostly reaches the device's memory through its arguments, and then the host's version of it serves as it
// is. But code that names a "declare target" variable must get the device's own, so such variables have twins, and so
// has each function that leads from a kernel to one. That costs nothing while the kernel runs.

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// An imageMaker has what Prepare finds out on its way.
type imageMaker struct {
	*Image
	// reached has all that a device can get to, in the order found, and users what refers to each.
	reached []ir.Global
	users   map[ir.Global][]ir.Global
	// kinds has the variables that get twins, and differs all that does.
	kinds   map[ir.Global]twinKind
	differs map[ir.Global]bool
	// callsIndirectly says that a device may be given the host's pointer to a function.
	callsIndirectly bool
}

// readEntries takes in the kernels, variables and requirements that the offload entries list.
func (m *imageMaker) readEntries() {
	m.kernels = map[ir.Global]*ir.Function{}
	m.users = map[ir.Global][]ir.Global{}
	for _, e := range readEntries(m.Module) {
		variable, isVariable := e.global.(*ir.Variable)
		switch {
		case e.flags&requiresEntry != 0:
			m.sharesMemory = m.sharesMemory || e.data&requiresUnifiedSharedMemory != 0
		case e.isKernel():
			m.addKernel(e)
		case e.flags&indirectEntry != 0 && e.global != nil:
			m.callsIndirectly = true
			m.reach(e.global, nil)
		case isVariable && e.flags&linkEntry != 0:
			m.addVariable(variable.Init(), linked)
		case isVariable:
			m.addVariable(variable, entered)
		}
	}
	if m.sharesMemory {
		clear(m.kinds)
	}
}

func (m *imageMaker) addVariable(value ir.Value, kind twinKind) {
	if v, isVariable := value.(*ir.Variable); isVariable && !v.IsDeclaration() {
		m.kinds[v] = kind
		m.reach(v, nil)
	}
}

// addKernel finds the function of a kernel's entry. To an optimiser that is a function with one caller, so it may have
// inlined it, or changed its parameters and with them its convention. The region can then only run on the host's data.
func (m *imageMaker) addKernel(e entry) {
	const message = "an optimiser has taken apart the kernel of a 'target' region, so the device shares the host's " +
		"memory, and 'map' clauses are not checked"
	kernel := m.Module.Func(e.name)
	if kernel != nil && !kernel.IsDeclaration() && kernel.Conv == ir.CallC {
		m.kernels[e.global] = kernel
		m.reach(kernel, nil)
		return
	}
	m.sharesMemory = true
	m.Notes = diag.List{{Severity: diag.Note, Range: e.global.Sym().Range, Message: message}}
}

// reach notes that a device can get to a global, by way of another unless that is nil.
func (m *imageMaker) reach(global, user ir.Global) {
	users, isKnown := m.users[global]
	if !isKnown {
		m.reached = append(m.reached, global)
	}
	if user != nil && (len(users) == 0 || users[len(users)-1] != user) {
		users = append(users, user)
	}
	m.users[global] = users
}

// findDeviceCode follows the references from what the entries name.
func (m *imageMaker) findDeviceCode() {
	// The list grows meanwhile.
	for followed := 0; followed != len(m.reached); followed++ {
		user := m.reached[followed]
		eachGlobal(user, func(global ir.Global) { m.reach(global, user) })
	}
	for _, global := range m.reached {
		v, isVariable := global.(*ir.Variable)
		switch {
		case !isVariable || m.kinds[v] != 0 || v.IsConstant:
		case m.isStaticLocal(v):
			m.kinds[v] = entered
		default:
			m.common = append(m.common, v)
		}
	}
}

// isStaticLocal reports whether a variable that a device can get to belongs to a function. It is named
// "function.name". The function itself may be gone, or out of the device's reach, since an optimiser has inlined it.
func (m *imageMaker) isStaticLocal(v *ir.Variable) bool {
	function, own, _ := strings.Cut(v.Name(), ".")
	isMadeUp := function == "" || function == "omp"
	isNamed := strings.Trim(own, "0123456789.") != "" // A linker numbers the variables that share a name.
	return isNamed && !isMadeUp && v.Linkage.IsLocal() && !m.sharesMemory
}

// findDependents finds all that must have a twin: what differs on a device, and whatever refers to that.
func (m *imageMaker) findDependents() {
	m.differs = map[ir.Global]bool{}
	var pending []ir.Global
	for _, global := range m.reached {
		f, isFunction := global.(*ir.Function)
		isSpecial := isFunction && (isHostOnly(f) || m.callsIndirectly && len(indirectCalls(f)) > 0)
		if isSpecial || m.kinds[global] != 0 {
			pending = append(pending, global)
		}
	}
	for len(pending) > 0 {
		global := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !m.differs[global] && m.mayHaveTwin(global) {
			m.differs[global] = true
			pending = append(pending, m.users[global]...)
		}
	}
}

func (m *imageMaker) mayHaveTwin(global ir.Global) bool {
	v, isVariable := global.(*ir.Variable)
	_, isFunction := global.(*ir.Function)
	return isFunction || isVariable && (v.IsConstant || m.kinds[v] != 0)
}

func isHostOnly(f *ir.Function) bool {
	return strings.HasPrefix(f.Name(), hostOnlyVariant) && !f.IsDeclaration()
}

func indirectCalls(f *ir.Function) (calls []*ir.Instr) {
	for instr := range f.Instrs() {
		if !instr.Op.IsCall() {
			continue
		}
		switch instr.Callee().(type) {
		case *ir.Instr, *ir.Param:
			calls = append(calls, instr)
		}
	}
	return calls
}

// devicesInUse returns 1 if every directive is for the default device and that never changes, and otherwise all.
func (m *imageMaker) devicesInUse() int {
	const deviceArgument = 1
	for _, f := range m.Module.Funcs {
		if f.HasUses() && namesDevice(f.Name()) {
			return deviceCount
		}
		if !isOffloadingCall(f) {
			continue
		}
		for use := range f.Uses() {
			call := use.Instr()
			if call == nil || !call.Op.IsCall() || call.NumArgs() <= deviceArgument {
				return deviceCount
			}
			if number, isConstant := call.Arg(deviceArgument).(ir.ConstInt); !isConstant || number.Int64() != unnamed {
				return deviceCount
			}
		}
	}
	return 1
}

// namesDevice reports whether a routine is given the number of a device.
func namesDevice(routine string) bool {
	return strings.HasPrefix(routine, "omp_target_") ||
		routine == "omp_set_default_device" || routine == "omp_get_mapped_ptr"
}

// makeTwins adds those of one device to the module.
func (m *imageMaker) makeTwins(number int) *twins {
	t := &twins{of: map[ir.Global]ir.Global{}}
	var made []ir.Global
	for _, global := range m.reached {
		if !m.differs[global] {
			continue
		}
		twin := copyOf(global)
		twin.Sym().SetName(fmt.Sprintf("%s%s%d", global.Name(), source.TwinMark, number))
		twin.Sym().Comdat = nil
		m.Module.Add(twin)
		t.of[global] = twin
		made = append(made, twin)
		if kind := m.kinds[global]; kind != 0 {
			v := global.(*ir.Variable)
			t.variables = append(t.variables, twinVariable{
				original: v, twin: twin.(*ir.Variable), size: m.Module.Layout().Size(v.ValueType), kind: kind,
			})
		}
	}
	for _, twin := range made {
		replaceGlobals(twin, t.own)
		if f, isFunction := twin.(*ir.Function); isFunction {
			m.adapt(f)
		}
	}
	return t
}

// adapt changes what a function's twin must do differently.
func (m *imageMaker) adapt(f *ir.Function) {
	if isHostOnly(f) {
		for instr := range f.Instrs() {
			if instr.Op == ir.OpRet && f.Result().IsInt() {
				instr.SetOperand(0, ir.Int(f.Result(), 0))
			}
		}
	}
	if !m.callsIndirectly {
		return
	}
	for _, call := range indirectCalls(f) {
		lookUp := m.Module.Func(ownFunction)
		if lookUp == nil {
			lookUp = m.Module.NewFunction(ownFunction, ir.FuncType(ir.Ptr, ir.Ptr))
		}
		builder := ir.NewBuilder(ir.Before(call))
		call.SetOperand(0, builder.Call(lookUp, call.Callee()))
	}
}
