package source

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// Name returns what the user calls a global or an alloca, or "".
func Name(v ir.Value) string {
	switch v := v.(type) {
	case ir.Global:
		if name := globalVariable(v).StringField("name"); name != "" {
			return name
		}
		return v.Name()
	case *ir.Instr:
		if name := localVariable(v).StringField("name"); name != "" {
			return name
		}
		return strings.TrimSuffix(v.Name(), ".addr")
	}
	return ""
}
