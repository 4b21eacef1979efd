package runner

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/playground"
)

// runnable matches every test program and example that can be run.
var runnable = []string{
	"../core/cfront/testdata/programs/*.c", "../core/sim/testdata/overflow.c", "../core/sim/testdata/subscripts.c",
	"../core/sim/testdata/*/*.c", "../core/sim/testdata/*/*.ll",
	"../playground/examples/*.c", "../playground/examples/*.ll", "../playground/testdata/*/*.c",
	programs + "*.ll", "cmd/heddle/testdata/openmp/*.c", "../core/sim/testdata/offload/*.c",
}

func jsonOf(t *testing.T, engine *Engine, request playground.Request) string {
	return string(engine.Do(t.Context(), request).JSON())
}

func TestTiersGiveTheSameJSON(t *testing.T) {
	native := Native()
	t.Cleanup(func() { _ = native.Close() })
	for _, pattern := range runnable {
		coretest.EachFile(t, pattern, func(t *testing.T, path, text string) {
			t.Parallel()
			file := playground.File{Name: filepath.Base(path), Text: playground.Text(text)}
			request := playground.Request{Action: playground.Run, Files: []playground.File{file}}
			request.Execution = playground.Execution{MaxSteps: 3_000_000, Trace: true, Profile: true}
			request.Tier = "interpreter"
			want := jsonOf(t, native, request)
			request.Tier = "compiled"
			coretest.Equal(t, "the JSON, natively", jsonOf(t, native, request), want)
			if sampled(path, 8) {
				coretest.Equal(t, "the JSON under wazero", jsonOf(t, wazeroEngine(t), request), want)
			}
		})
	}
}

// Each program has cases, which its argument picks. One is written "case 3: // data-race", with what it must find.
func TestFastPathsMissNothing(t *testing.T) {
	engine := Native()
	t.Cleanup(func() { _ = engine.Close() })
	caseLine := regexp.MustCompile(`case (\d+): (?:\{ )?(?://|;) ([a-z-]+)\n`)
	coretest.EachFile(t, "testdata/tier/*", func(t *testing.T, path, text string) {
		t.Parallel()
		file := playground.File{Name: filepath.Base(path), Text: playground.Text(text)}
		request := playground.Request{Action: playground.Run, Files: []playground.File{file}}
		request.MaxSteps = 20_000_000
		for _, match := range caseLine.FindAllStringSubmatch(text, -1) {
			argument, kind := match[1], match[2]
			request.Args = []playground.Text{playground.Text(argument)}
			request.Tier = "interpreter"
			want := engine.Do(t.Context(), request)
			found := "none"
			if len(want.Findings) > 0 {
				found = want.Findings[0].Kind
			}
			if found != kind || want.Steps == 0 {
				t.Errorf("case %s finds %s, want %s:\n%s", argument, found, kind, want.Report())
			}
			request.Tier = "compiled"
			coretest.Equal(t, "the JSON of case "+argument, jsonOf(t, engine, request), string(want.JSON()))
		}
	})
}

// Compiled code counts the tasks that it runs, for the profile and for the events that a full trace drops.
func TestTiersAgreeOnTheTimeOfTasks(t *testing.T) {
	engine := Native()
	t.Cleanup(func() { _ = engine.Close() })
	file := playground.File{Name: "tasks.c", Text: playground.Text(coretest.Read(t, "testdata/tier/tasks.c"))}
	request := playground.Request{Action: playground.Run, Files: []playground.File{file}}
	request.Execution = playground.Execution{Args: []playground.Text{"0"}, Trace: true, Profile: true, Cores: 2}
	request.Threads = 3
	request.Tier = "interpreter"
	want := jsonOf(t, engine, request)
	request.Tier = "compiled"
	coretest.Equal(t, "the JSON", jsonOf(t, engine, request), want)
}

// In a descent compiled code runs the tasks of some generations by itself, and must stop for those of the others.
func TestTiersAgreeOnDescents(t *testing.T) {
	engine := Native()
	t.Cleanup(func() { _ = engine.Close() })
	coretest.EachFile(t, "../core/sim/testdata/trees/*.c", func(t *testing.T, path, text string) {
		file := playground.File{Name: filepath.Base(path), Text: playground.Text(text)}
		request := playground.Request{Action: playground.Run, Files: []playground.File{file}}
		request.Execution = playground.Execution{Args: []playground.Text{"x"}, Replay: "h1.t7.s6.ydescend"}
		request.Tier = "interpreter"
		want := jsonOf(t, engine, request)
		request.Tier = "compiled"
		coretest.Equal(t, "the JSON", jsonOf(t, engine, request), want)
	})
}

// An optimiser leaves loops that are entered in the middle, vectors, and every kind of comparison.
func TestTiersAgreeOnOptimisedIR(t *testing.T) {
	skipIfShort(t)
	clang := coretest.Need(t, "clang-22", "clang-22")
	engine := Native()
	t.Cleanup(func() { _ = engine.Close() })
	for _, pattern := range []string{"../core/sim/testdata/machine/*.c", "../core/sim/testdata/findings/*.c"} {
		coretest.EachFile(t, pattern, func(t *testing.T, path, _ string) {
			t.Parallel()
			module := coretest.Run(t, "", clang, "-O2", "-g", "-w", "-fopenmp", "-S", "-emit-llvm", "-o", "-", path)
			request := runOf(module, 3_000_000)
			request.Action = playground.Check
			request.Tier = "interpreter"
			want := jsonOf(t, engine, request)
			request.Tier = "compiled"
			coretest.Equal(t, "the JSON", jsonOf(t, engine, request), want)
		})
	}
}

// Ours keeps the instructions verbatim, so its loops are checked in other ways than clang's.
func TestTiersAgreeAfterOurOptimiser(t *testing.T) {
	engine := Native()
	t.Cleanup(func() { _ = engine.Close() })
	for _, pattern := range []string{"../core/sim/testdata/overflow.c", "../playground/examples/*.c"} {
		coretest.EachFile(t, pattern, func(t *testing.T, path, text string) {
			t.Parallel()
			file := playground.File{Name: filepath.Base(path), Text: playground.Text(text)}
			request := playground.Request{Action: playground.Run, Files: []playground.File{file}}
			request.Passes = "default<O2>"
			request.Execution = playground.Execution{MaxSteps: 300_000, Tier: "interpreter"}
			want := jsonOf(t, engine, request)
			request.Tier = "compiled"
			coretest.Equal(t, "the JSON", jsonOf(t, engine, request), want)
		})
	}
}

// The function is too large to be compiled whole. Its loops are left by each way that there is, and entered again.
func TestHotLoopsOfALargeFunctionAreCompiled(t *testing.T) {
	cold := strings.Repeat("if (sum == argc - 9) sum += cells[sum % 7] * cells[sum % 5];\n", 200)
	source := `#include <stdio.h>
long cells[64];
int main(int argc, char **argv) {
  long sum = 1;
  for (int round = 0; round < 60; round++) {
    ` + cold + `
    for (int i = 0; i < 9000; i++) {
      cells[i % 64] += i ^ round;
      if (i == 8000 + round * 20) break;
      if (i == 8500 && round % 7 == 3) goto second;
    }
    ` + cold + `
  second:
    for (int i = 0; i < 9000; i++) sum = (sum + cells[i % 64]) % 1000003;
  }
  printf("%ld\n", sum);
}`
	request := playground.Request{Action: playground.Run}
	request.Files = []playground.File{{Name: "large.c", Text: playground.Text(source)}}
	var c counter
	job := playground.Start(request)
	job.UseCompiler(&c)
	for !job.Step(sliceSteps) {
	}
	got := job.Response()
	job.Close()
	if c.modules == 0 || c.largest > 20_000 || c.close() != nil {
		t.Errorf("%d modules are compiled, of up to %d bytes; want some small ones", c.modules, c.largest)
	}
	coretest.Equal(t, "the JSON", string(got.JSON()), string(playground.Do(request).JSON()))
}

// A counter is a compiler that counts what it is given.
type counter struct {
	compiler
	modules, largest int
}

func (c *counter) Compile(module []byte) (playground.Code, error) {
	c.modules++
	c.largest = max(c.largest, len(module))
	return c.compiler.Compile(module)
}

func TestOnlyHotCodeIsCompiled(t *testing.T) {
	for steps, want := range map[int64]int{1_000_000: 0, 10_000_000: 1} {
		var c counter
		job := playground.Start(runOf(coretest.Read(t, programs+"endless.ll"), steps))
		job.UseCompiler(&c)
		for !job.Step(sliceSteps) {
		}
		job.Close()
		if c.modules != want || c.close() != nil {
			t.Errorf("%d steps compile %d modules, want %d", steps, c.modules, want)
		}
	}
}

// A portable compiler is that of a machine which package x64 does not support.
type portable struct{ compiler }

func (p *portable) Compile(module []byte) (playground.Code, error) { return p.compilePortably(module) }

func TestTiersAgreeOnAnyMachine(t *testing.T) {
	var p portable
	t.Cleanup(func() { _ = p.close() })
	compare := func(t *testing.T, path, text string) {
		file := playground.File{Name: filepath.Base(path), Text: playground.Text(text)}
		request := playground.Request{Action: playground.Run, Files: []playground.File{file}}
		request.Execution = playground.Execution{Args: []playground.Text{"0"}, MaxSteps: 300_000, Tier: "interpreter"}
		want := playground.Do(request).JSON()
		request.Tier = "compiled"
		job := playground.Start(request)
		defer job.Close()
		job.UseCompiler(&p)
		for !job.Step(sliceSteps) {
		}
		coretest.Equal(t, "the JSON", string(job.Response().JSON()), string(want))
	}
	coretest.EachFile(t, "../playground/examples/*.c", compare)
	for _, name := range []string{"numbers", "texts", "heap", "sorts", "residents", "operations", "extended"} {
		coretest.EachFile(t, "testdata/tier/"+name+".c", compare)
	}
}
