package playground

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/passes"
	"github.com/heddle-ir/heddle/playground/internal/lit"
)

// tools returns the programs that RUN lines may name besides lit's own. There
// is no bitcode: where LLVM's tools would write it, these write text.
func (t *litTest) tools() map[string]lit.Tool {
	return map[string]lit.Tool{
		"opt": t.opt, "llvm-link": t.link, "llvm-as": t.converter(".bc"), "llvm-dis": t.converter(".ll"), "heddle": t.heddle,
	}
}

// An invocation is a request that a command line is filling in.
type invocation struct {
	*lit.Call
	test         *litTest
	request      Request
	flags        lit.Flags
	overrides    []string
	language     string
	output       string
	silent, json bool
}

func (t *litTest) invoke(call *lit.Call, action Action) *invocation {
	v := &invocation{Call: call, test: t, request: Request{Action: action}, output: "-"}
	v.flags = lit.Flags{"explain": &v.request.Explain, "x": &v.language}
	return v
}

// printing adds the flags of a tool that prints a module.
func (v *invocation) printing(more lit.Flags) *invocation {
	maps.Copy(v.flags, lit.Flags{
		"o": &v.output, "S": lit.Ignored{}, "f": lit.Ignored{}, "disable-output": &v.silent, "typed-pointers": &v.request.TypedPointers,
	})
	maps.Copy(v.flags, more)
	return v
}

func (t *litTest) opt(call *lit.Call) {
	v := t.invoke(call, Opt)
	if call.Name == "opt" {
		v.language = string(IR)
	}
	v.printing(lit.Flags{
		"passes": &v.request.Passes, "p": &v.request.Passes, "print-after-all": &v.request.PrintAfterAll, "verify-each": lit.Ignored{},
		// These tune LLVM's passes, and ours behave as theirs do by default.
		"aa-pipeline": lit.Always("basic-aa"), "enable-nonnull-arg-prop": lit.Always("true"),
		"disable-nofree-inference": lit.Always("false"), "disable-nounwind-inference": lit.Always("false"),
	}).perform()
}

func (t *litTest) link(call *lit.Call) {
	v := t.invoke(call, Link)
	if call.Name == "llvm-link" {
		v.language = string(IR)
	}
	v.printing(lit.Flags{"only-needed": &v.request.OnlyNeeded, "internalize": &v.request.Internalize, "override": &v.overrides}).perform()
}

// converter returns llvm-as or llvm-dis, which by default write beside their input.
func (t *litTest) converter(extension string) lit.Tool {
	return func(call *lit.Call) {
		v := t.invoke(call, Opt).printing(nil)
		v.language = string(IR)
		if paths, ok := call.Parse(v.flags); ok && len(paths) == 1 && paths[0] != "-" {
			v.output = paths[0] + extension
			if old := path.Ext(paths[0]); old == ".ll" || old == ".bc" {
				v.output = strings.TrimSuffix(paths[0], old) + extension
			}
		}
		v.perform()
	}
}

// heddle is the command itself, less the subcommands that need a host.
func (t *litTest) heddle(call *lit.Call) {
	subcommand := strings.Join(call.Args[:min(1, len(call.Args))], "")
	call.Name, call.Args = "heddle "+subcommand, call.Args[min(1, len(call.Args)):]
	switch subcommand {
	case "opt", "compile":
		t.opt(call)
	case "link":
		t.link(call)
	case "run", "check", "explore":
		t.execute(call, Action(subcommand))
	default:
		call.Refuse("it needs the command '%s'", call.Name)
	}
}

func (t *litTest) execute(call *lit.Call, action Action) {
	v := t.invoke(call, action)
	e := &v.request.Execution
	*e = Execution{MaxSteps: t.settings.MaxSteps, MaxMemory: t.settings.MaxMemory, Env: map[string]Text{}}
	if dash := slices.Index(call.Args, "--"); dash >= 0 {
		call.Args, e.Args = call.Args[:dash], convert(call.Args[dash+1:], func(arg string) Text { return Text(arg) })
	}
	maps.Copy(v.flags, lit.Flags{
		"passes": &v.request.Passes, "p": &v.request.Passes, "json": &v.json,
		"threads": &e.Threads, "seed": &e.Seed, "replay": &e.Replay, "max-steps": &e.MaxSteps,
		"max-memory": func(mib int64) { e.MaxMemory = mib << 20 },
		"env": func(variable string) {
			name, value, _ := strings.Cut(variable, "=")
			e.Env[name] = Text(value)
		},
	})
	v.perform()
}

// perform reads the command line and begins the action.
func (v *invocation) perform() {
	if strings.HasPrefix(v.Name, "heddle") && !v.takeCompilerFlags() {
		return
	}
	paths, ok := v.Parse(v.flags)
	if !ok {
		return
	}
	if _, problems := passes.Parse(v.request.Passes); problems != nil {
		reason, _, _ := strings.Cut(problems[0].Message, ";")
		v.Refuse("%s", reason)
		return
	}
	if v.Passes = v.request.Passes; paths == nil {
		paths = []string{"-"}
	}
	for i, path := range slices.Concat(paths, v.overrides) {
		name, text, ok := v.Read(path)
		if !ok {
			return
		}
		v.request.Files = append(v.request.Files, File{name, Text(text), Language(v.language), i >= len(paths)})
	}
	v.request.GatherHeaders(func(path string) (Text, bool) {
		text, found := v.Lookup(path)
		return Text(text), found
	})
	v.request.Stdin = Text(v.Stdin())
	response, rest := perform(v.request, nil)
	if rest == nil {
		v.print(response)
		return
	}
	before := v.test.steps
	v.Resume = func(budget int64) bool {
		done := rest.Step(budget)
		if v.test.steps = before + rest.progress().Steps; done {
			rest.respond(&response)
			v.print(response)
		}
		return done
	}
}

// takeCompilerFlags moves gcc's flags from the command line to the request, or refuses the call.
func (v *invocation) takeCompilerFlags() (ok bool) {
	var err error
	v.request.Flags, v.Args, err = SplitFlags(v.Args, v.flags.Length)
	if err != nil {
		v.Refuse("%v", err)
	}
	return err == nil
}

// print writes what the command would.
func (v *invocation) print(response Response) {
	v.Status, v.Broken = response.ExitStatus(), response.Status == StatusLimit
	if v.json {
		v.Stdout.Print(string(response.JSON()))
		return
	}
	if response.Status == StatusError && !strings.HasPrefix(v.Name, "heddle") {
		v.Stderr.Print(v.Name + ": ")
	}
	v.Stdout.Print(string(response.Stdout))
	v.Stderr.Print(string(response.Stderr) + response.Report())
	if response.IR != "" && !v.silent {
		v.Create(v.output).Print(string(response.IR))
	}
}
