package playground

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// TestTypeScriptTypes holds the page's types, which `make dist` also publishes, to those of this package.
// Reflection gives their shapes, and the source their comments and constants. UPDATE=1 writes them anew.
func TestTypeScriptTypes(t *testing.T) {
	g := &generator{t: t, docs: map[string]string{}, constants: map[string][]string{}}
	g.readSource(".", "../core/diag", "../core/sim")
	g.unions = map[string]union{
		"Execution.Tier":    {"Tier", quotedKeys(tiers)},
		"Execution.Model":   {"Model", quotedKeys(models)},
		"GraphEdge.Kind":    {"EdgeKind", quotedKeys(edgeStyles)},
		"Finding.Kind":      {"FindingKind", g.valuesOf("finding.Kind")},
		"Stop.Kind":         {"FindingKind", g.valuesOf("finding.Kind")},
		"TraceEvent.Kind":   {"TraceKind", g.valuesOf("guest.SpanKind", "trace.Kind")},
		"TraceEvent.Stream": {"Stream", []string{`"stdout"`, `"stderr"`}},
		"Response.Limit":    {"Limit", g.valuesOf("machine.Resource")},
		"Request.Version":   {"Version", []string{fmt.Sprint(Version)}},
		"Response.Version":  {"Version", []string{fmt.Sprint(Version)}},
	}
	g.typeOf(reflect.TypeFor[Request]())
	g.typeOf(reflect.TypeFor[Response]())
	g.typeOf(reflect.TypeFor[Progress]())
	coretest.Golden(t, "../web/src/engine/api.ts", heading+strings.Join(g.declarations, "\n")+runOptions)
}

const heading = `// Code generated from the Go package playground by "UPDATE=1 go test ./playground". DO NOT EDIT.

`

// runOptions is the one type that has no twin in Go.
const runOptions = `
/** What a caller may add to a request. */
export interface RunOptions {
  /** Ends the job early. Its response is then the result so far, with status "limit". */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}
`

// renamed gives the published name of each type whose name in Go would say too little in a browser.
var renamed = map[string]string{"File": "SourceFile", "Function": "ListedFunction", "Graph": "ExecutionGraph"}

func publishedName(t reflect.Type) string { return cmp.Or(renamed[t.Name()], t.Name()) }

// qualifiedName returns a name such as "diag.Severity".
func qualifiedName(t reflect.Type) string { return path.Base(t.PkgPath()) + "." + t.Name() }

// A union is a type of a few literal values.
type union struct {
	name   string
	values []string
}

// A generator writes the TypeScript for the JSON forms of Go's types.
type generator struct {
	t *testing.T
	// docs has the comment on each "package.Type" and "package.Type.Field".
	docs map[string]string
	// constants has the quoted values of each "package.Type" of strings.
	constants map[string][]string
	// unions has each "Type.Field" that holds one of a few values, though its type in Go is a plain one.
	unions map[string]union
	// declarations are in the order in which they are first needed, and declared has their names.
	declarations, declared []string
}

// readSource gathers the comments and the constants of all the packages in some folders.
func (g *generator) readSource(folders ...string) {
	visit := func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, declaration := range file.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok {
				g.readGroup(file.Name.Name+".", group)
			}
		}
		return nil
	}
	for _, folder := range folders {
		if err := filepath.WalkDir(folder, visit); err != nil {
			g.t.Fatal(err)
		}
	}
}

func (g *generator) readGroup(prefix string, group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			g.readType(prefix+spec.Name.Name, cmp.Or(spec.Doc, group.Doc), spec.Type)
		case *ast.ValueSpec:
			kind, isNamed := spec.Type.(*ast.Ident)
			if group.Tok != token.CONST || !isNamed {
				continue
			}
			for _, value := range spec.Values {
				if literal, ok := value.(*ast.BasicLit); ok && literal.Kind == token.STRING {
					g.constants[prefix+kind.Name] = append(g.constants[prefix+kind.Name], literal.Value)
				}
			}
		}
	}
}

func (g *generator) readType(name string, doc *ast.CommentGroup, definition ast.Expr) {
	g.docs[name] = doc.Text()
	structure, isStruct := definition.(*ast.StructType)
	if !isStruct {
		return
	}
	for _, field := range structure.Fields.List {
		for _, fieldName := range field.Names {
			g.docs[name+"."+fieldName.Name] = field.Doc.Text()
		}
	}
}

// valuesOf returns the constants of some types, of which each must have some.
func (g *generator) valuesOf(types ...string) (values []string) {
	for _, name := range types {
		if g.constants[name] == nil {
			g.t.Fatalf("there are no constants of the type %s", name)
		}
		values = append(values, g.constants[name]...)
	}
	slices.Sort(values)
	return values
}

func quotedKeys[Row any](table map[string]Row) []string {
	return convert(slices.Sorted(maps.Keys(table)), func(key string) string { return `"` + key + `"` })
}

// typeOf returns the TypeScript for a type, and declares all that this names.
func (g *generator) typeOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.Int, reflect.Int64, reflect.Uint64, reflect.Float64:
		return "number"
	case reflect.Pointer:
		return g.typeOf(t.Elem())
	case reflect.Map:
		return "Record<string, " + g.typeOf(t.Elem()) + ">"
	case reflect.Struct:
		return g.declare(publishedName(t), func() string { return g.interfaceOf(t) })
	case reflect.String:
		if g.constants[qualifiedName(t)] == nil {
			return "string"
		}
		return g.declareUnion(union{t.Name(), g.valuesOf(qualifiedName(t))}, comment("", g.docs[qualifiedName(t)]))
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 { // JSON has bytes in base64.
			return "string"
		}
		return g.typeOf(t.Elem()) + "[]"
	}
	g.t.Fatalf("%s has no form in TypeScript", t)
	return ""
}

// declare adds a declaration, unless it is there, and returns its name. It keeps its place ahead of those it needs.
func (g *generator) declare(name string, write func() string) string {
	if !slices.Contains(g.declared, name) {
		place := len(g.declared)
		g.declared = append(g.declared, name)
		g.declarations = append(g.declarations, "")
		text := write()
		g.declarations[place] = text
	}
	return name
}

func (g *generator) declareUnion(u union, doc string) string {
	return g.declare(u.name, func() string {
		line := fmt.Sprintf("export type %s = %s;\n", u.name, strings.Join(u.values, " | "))
		if len(line) > lineWidth {
			line = fmt.Sprintf("export type %s =\n  | %s;\n", u.name, strings.Join(u.values, "\n  | "))
		}
		return doc + line
	})
}

// interfaceOf returns the declaration of a struct. It extends what the struct embeds, whose fields are all left out
// of the JSON if it is a nil pointer.
func (g *generator) interfaceOf(t reflect.Type) string {
	var bases []string
	var members strings.Builder
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && field.Type.Kind() == reflect.Pointer:
			bases = append(bases, "Partial<"+g.typeOf(field.Type)+">")
		case field.Anonymous:
			bases = append(bases, g.typeOf(field.Type))
		case field.IsExported() && name != "-":
			name = cmp.Or(name, field.Name)
			if options != "" { // omitempty or omitzero
				name += "?"
			}
			doc := inJSONWords(t, g.docs[qualifiedName(t)+"."+field.Name])
			fmt.Fprintf(&members, "%s  %s: %s;\n", comment("  ", doc), name, g.typeOfField(t, field))
		}
	}
	head := "export interface " + publishedName(t)
	if bases != nil {
		head += " extends " + strings.Join(bases, ", ")
	}
	doc := strings.Replace(g.docs[qualifiedName(t)], t.Name(), publishedName(t), 1)
	return comment("", inJSONWords(t, doc)) + head + " {\n" + members.String() + "}\n"
}

func (g *generator) typeOfField(owner reflect.Type, field reflect.StructField) string {
	if u, isUnion := g.unions[owner.Name()+"."+field.Name]; isUnion {
		return g.declareUnion(u, "")
	}
	return g.typeOf(field.Type)
}

// mention matches a link of Go's comments, and else a word that may be the name of a field.
var mention = regexp.MustCompile(`\[[\w.]+\]|\b[A-Z]\w+`)

// inJSONWords gives the fields of a type that a comment mentions their names in JSON.
func inJSONWords(t reflect.Type, doc string) string {
	return mention.ReplaceAllStringFunc(doc, func(word string) string {
		field, _ := t.FieldByName(word)
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" {
			return word
		}
		return "`" + name + "`"
	})
}

const lineWidth = 120

// comment returns a doc comment in TypeScript's form, filled to the width of a line, or "" for no text.
func comment(indent, doc string) string {
	words := strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(doc))
	if len(words) == 0 {
		return ""
	}
	if line := indent + "/** " + strings.Join(words, " ") + " */"; len(line) <= lineWidth {
		return line + "\n"
	}
	text := indent + "/**\n"
	line := indent + " *"
	for _, word := range words {
		if len(line)+1+len(word) > lineWidth {
			text += line + "\n"
			line = indent + " *"
		}
		line += " " + word
	}
	return text + line + "\n" + indent + " */\n"
}
