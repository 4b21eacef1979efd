package translate

import (
	"math"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// builtins has each by the name of its function, and the type that a call must have. In that, the result
// comes first, and d is a double, f a float, i an integer of 32 bits, and l one of 64 or a pointer.
const builtins = `
	fabs:dd sqrt:dd floor:dd ceil:dd trunc:dd rint:dd nearbyint:dd roundeven:dd fmax:ddd fmin:ddd pow:ddd
	fabsf:ff sqrtf:ff floorf:ff ceilf:ff truncf:ff rintf:ff nearbyintf:ff roundevenf:ff fmaxf:fff fminf:fff
	sin:dd cos:dd exp:dd log:dd sinf:ff cosf:ff expf:ff logf:ff powf:fff
	tan:dd asin:dd acos:dd atan:dd atan2:ddd tanh:dd exp2:dd log2:dd log10:dd hypot:ddd cabs:ddd
	tanf:ff asinf:ff acosf:ff atanf:ff atan2f:fff tanhf:ff exp2f:ff log2f:ff log10f:ff hypotf:fff
	round:dd lround:ld llround:ld lrint:ld llrint:ld copysign:ddd fmod:ddd fma:dddd
	roundf:ff lroundf:lf llroundf:lf lrintf:lf llrintf:lf copysignf:fff fmodf:fff fmaf:ffff
	tolower:ii toupper:ii strchr:lli erand48:dl
	strlen:ll strcmp:ill strncmp:illl memcmp:illl bcmp:illl strcpy:lll malloc:ll calloc:lll free:?l
	abs:ii labs:ll llabs:ll rand_r:il memcpy:llll memmove:llll memset:llil
	omp_get_thread_num:i omp_get_num_threads:i __kmpc_global_thread_num:il
	__kmpc_omp_task_alloc:lliilll __kmpc_omp_task:ilil __kmpc_omp_taskwait:ili
	__kmpc_omp_task_begin_if0:?lil __kmpc_omp_task_complete_if0:?lil __kmpc_taskgroup:?li __kmpc_end_taskgroup:?li`

// builtinsByName leaves out the suffix that the functions for floats have.
var builtinsByName = map[string]bytecode.Builtin{
	"fabs": bytecode.Fabs, "sqrt": bytecode.Sqrt, "fmax": bytecode.Fmax, "fmin": bytecode.Fmin, "pow": bytecode.Power,
	"sin": bytecode.Sin, "cos": bytecode.Cos, "exp": bytecode.Exp, "log": bytecode.Logarithm,
	"tan": bytecode.Tan, "asin": bytecode.Asin, "acos": bytecode.Acos, "atan": bytecode.Atan, "atan2": bytecode.Atan2,
	"tanh": bytecode.Tanh, "exp2": bytecode.Exp2, "log2": bytecode.Log2, "log10": bytecode.Log10,
	"hypot": bytecode.Hypot, "cabs": bytecode.Cabs, "fmod": bytecode.Fmod, "fma": bytecode.Fma,
	"round": bytecode.Round, "lround": bytecode.RoundToLong, "llround": bytecode.RoundToLong,
	"lrint": bytecode.RintToLong, "llrint": bytecode.RintToLong, "copysign": bytecode.CopySign,
	"tolower": bytecode.ToLower, "toupper": bytecode.ToUpper, "strchr": bytecode.Strchr, "erand48": bytecode.Erand48,
	"floor": bytecode.Floor, "ceil": bytecode.Ceil, "trunc": bytecode.Trunc,
	"rint": bytecode.Rint, "nearbyint": bytecode.Rint, "roundeven": bytecode.Rint,
	"abs": bytecode.Abs, "labs": bytecode.Abs, "llabs": bytecode.Abs,
	"rand_r": bytecode.RandR, "memcpy": bytecode.Memcpy, "memmove": bytecode.Memcpy, "memset": bytecode.Memset,
	"strlen": bytecode.Strlen, "strcmp": bytecode.Strcmp, "strncmp": bytecode.Strncmp, "strcpy": bytecode.Strcpy,
	"memcmp": bytecode.Memcmp, "bcmp": bytecode.Memcmp,
	"malloc": bytecode.Malloc, "calloc": bytecode.Calloc, "free": bytecode.Free,
	"omp_get_thread_num": bytecode.ThreadNumber, "omp_get_num_threads": bytecode.TeamSize,
	"__kmpc_global_thread_num": bytecode.GlobalThreadNumber,

	"__kmpc_omp_task_alloc": bytecode.MakeTask, "__kmpc_omp_task": bytecode.SubmitTask,
	"__kmpc_omp_task_begin_if0": bytecode.BeginTask, "__kmpc_omp_task_complete_if0": bytecode.EndTask,
	"__kmpc_taskgroup": bytecode.BeginGroup, "__kmpc_end_taskgroup": bytecode.EndGroup,
	"__kmpc_omp_taskwait": bytecode.AwaitTasks,
}

// builtinOf returns the one that a call of the address in a register is, if any.
func (f *function) builtinOf(callee reg, site *bytecode.CallSite) bytecode.Builtin {
	name := f.libraryName(callee)
	for i, class := range bytecode.CharacterClasses {
		if name == class.Name && typeLetters(site) == "ii" {
			return bytecode.FirstClass + bytecode.Builtin(i)
		}
	}
	builtin := builtinsByName[strings.TrimSuffix(name, "f")]
	if builtin == bytecode.NoBuiltin || !slices.Contains(strings.Fields(builtins), name+":"+typeLetters(site)) {
		return bytecode.NoBuiltin
	}
	two, isInPool := f.constants[math.Float64bits(2)]
	if name == "pow" && isInPool && site.Args[1] == two {
		return bytecode.Square
	}
	return builtin
}

// libraryName returns that of the function whose address is the constant in a register, if the module lacks its body.
func (f *function) libraryName(callee reg) string {
	if callee < f.pool {
		return ""
	}
	address := f.result.Constants[callee-f.pool]
	index, isFunction := f.FunctionAt(address)
	if !isFunction || f.constants[address] != callee {
		return ""
	}
	name := f.Functions[index].Name
	if defined := f.Module.Func(name); defined != nil && !defined.IsDeclaration() {
		return ""
	}
	return name
}

// typeLetters returns the type of a call, as builtins has it. A word of any other type is a question mark.
func typeLetters(site *bytecode.CallSite) string {
	letters := map[bytecode.Word]string{
		{Bits: 64, Float: true}: "d", {Bits: 32, Float: true}: "f", {Bits: 32}: "i", {Bits: 64}: "l",
	}
	values := [][]bytecode.Word{site.Result}
	for _, argument := range site.Arguments {
		values = append(values, argument.Words)
	}
	var text strings.Builder
	for _, words := range values {
		if len(words) == 1 && letters[words[0]] != "" {
			text.WriteString(letters[words[0]])
		} else {
			text.WriteString("?")
		}
	}
	return text.String()
}
