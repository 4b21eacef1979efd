package prove

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A generator writes random functions on two integers of 2 bits, which are few enough for exhaustive_test.go.
type generator struct {
	*rand.Rand
	// hasUndef lets operands be undef or poison.
	hasUndef bool
}

func (g generator) oneOf(choices string) string {
	list := strings.Split(choices, ",")
	return list[g.IntN(len(list))]
}

// operand returns a constant, or one of the values before the nth. The latest are likeliest, so that few are dead.
func (g generator) operand(n int) string {
	switch roll := g.IntN(20); {
	case roll == 0 && g.hasUndef:
		return g.oneOf("undef,undef,poison")
	case roll < 4:
		return fmt.Sprint(g.IntN(4))
	case roll < 11:
		return fmt.Sprintf("%%v%d", n-1)
	}
	return fmt.Sprintf("%%v%d", g.IntN(n))
}

// pieces are the ways to compute %vN. Each "$" is an operand, and each "{a,b}" a choice of words. %cells is an array of
// four elements, of which the function may have set some.
var pieces = []string{
	"%vN = {add,sub,mul,shl} {,,nsw,nuw} i2 $, $",
	"%vN = {and,or,xor,or disjoint,lshr,ashr,lshr exact,ashr exact} i2 $, $",
	"%vN = {and,or,xor,add} i2 $, $",
	"%vN = {udiv,sdiv,urem,srem,udiv exact,sdiv exact} i2 $, $",
	"%vN = freeze i2 $",
	"%vN = call i2 @llvm.{smax,umin,sadd.sat,usub.sat,ushl.sat,ucmp,scmp}(i2 $, i2 $)",
	"%vN = call i2 @llvm.{abs,ctlz,cttz}(i2 $, i1 {true,false})",
	"%vN = call {,noundef,range(i2 0; -1)} i2 @llvm.{fshl,fshr}(i2 $, i2 $, i2 $)",
	"%wN = {zext,sext,zext nneg} i2 $ to i4\n%xN = {mul,add nsw,lshr} i4 %wN, {1,2,3}\n" +
		"%vN = trunc {,nuw,nsw} i4 %xN to i2",
	"%cN = icmp {eq,ne,slt,ule,samesign ugt} i2 $, $\n%vN = select i1 %cN, i2 $, i2 $",
	"%cN = trunc {,nuw} i2 $ to i1\n%vN = {zext,sext} i1 %cN to i2",
	"%cN = icmp {ne,sle,uge} i2 $, $\ncall void @llvm.assume(i1 %cN)\n%vN = or i2 $, 0",
	"%cN = icmp {eq,ne,slt,ule} i2 $, $\nbr i1 %cN, label %aN, label %bN\n" +
		"aN:\n%tN = {add nsw,udiv,xor} i2 $, $\nbr label %eN\nbN:\nbr label %eN\n" +
		"eN:\n%vN = phi i2 [%tN, %aN], [$, %bN]",
	"switch i2 $, label %aN [i2 {0,1} , label %bN i2 {2,3} , label %bN]\n" +
		"aN:\nbr label %eN\nbN:\nbr label %eN\neN:\n%vN = phi i2 [$, %aN], [$, %bN]",
	"br label %aN\naN:\nbr label %lN\nlN:\n%iN = phi i2 [0, %aN], [%jN, %lN]\n%sN = phi i2 [$, %aN], [%vN, %lN]\n" +
		"%vN = {add,add nuw,xor,mul} i2 %sN, {%iN,$}\n%jN = add i2 %iN, 1\n%cN = icmp {ne,ugt} i2 $, %iN\n" +
		"br i1 %cN, label %lN, label %eN\neN:",
	"%iN = zext i2 $ to i64\n%pN = getelementptr i8, ptr %cells, i64 %iN\nstore i2 $, ptr %pN\n" +
		"%vN = load i2, ptr %cells",
	"%iN = {zext,zext,sext} i2 $ to i64\n%pN = getelementptr i8, ptr %cells, i64 %iN\n%vN = load i2, ptr %pN",
}

// A draft is the words of a piece. Those at which there was a choice can be chosen again.
type draft struct {
	n              int
	choices, words []string
}

func (g generator) draft(n int) draft {
	text := strings.ReplaceAll(pieces[g.IntN(len(pieces))], "N", fmt.Sprint(n))
	d := draft{n: n}
	for i, part := range strings.Split(strings.ReplaceAll(text, "}", "{"), "{") {
		if i%2 == 1 {
			d.choices = append(d.choices, part)
			continue
		}
		for j, fixed := range strings.Split(part, "$") {
			if j > 0 {
				d.choices = append(d.choices, "$")
			}
			d.choices = append(d.choices, strings.ReplaceAll(fixed, ",", ";"))
		}
	}
	for i := range d.choices {
		d.words = append(d.words, g.word(d, i))
	}
	return d
}

func (g generator) word(d draft, i int) string {
	if word := g.oneOf(d.choices[i]); word != "$" {
		return strings.ReplaceAll(word, ";", ",")
	}
	return g.operand(d.n)
}

// mutate changes one word of a function, or else a whole piece.
func (g generator) mutate(drafts []draft) {
	d := &drafts[g.IntN(len(drafts))]
	for range g.IntN(4) * 10 {
		i := g.IntN(len(d.words))
		if word := g.word(*d, i); word != d.words[i] {
			d.words[i] = word
			return
		}
	}
	*d = g.draft(d.n)
}

// pair returns a function, and the same with a change or two.
func (g generator) pair() string {
	drafts := make([]draft, 1+g.IntN(4))
	for i := range drafts {
		drafts[i] = g.draft(i + 2)
	}
	header := "define " + g.oneOf(",,,noundef") + " i2 @%s(i2 %%v0, i2 " + g.oneOf(",noundef") + " %%v1) {\n" +
		"%%cells = alloca [4 x i8]\n" + g.oneOf(",store i2 %%v1; ptr %%cells\n")
	define := func(name string) string {
		lines := []string{fmt.Sprintf(strings.ReplaceAll(header, ";", ","), name)}
		for _, d := range drafts {
			lines = append(lines, strings.Join(d.words, ""))
		}
		return fmt.Sprintf("%s\nret i2 %%v%d\n}\n", strings.Join(lines, "\n"), len(drafts)+1)
	}
	text := define("src")
	for range 1 + g.IntN(2) {
		g.mutate(drafts)
	}
	return text + define("tgt")
}

// inputsCovered returns the arguments of which a result speaks, or nil if its assumptions are not about those alone.
func inputsCovered(result Result) []values {
	numbers := []values{1, 2, 4, 8, poison}
	whole := append(slices.Clone(numbers), anyNumber)
	switch {
	case result.Verdict == Refuted || slices.Equal(result.Assumptions, []string{partlyUndef}):
		return whole
	case slices.Equal(result.Assumptions, []string{noUndefArguments}):
		return numbers
	case len(result.Assumptions) > 0:
		return nil
	}
	return append(whole, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14)
}

const partlyUndef = "no argument is undef in only some of its bits"

func TestVerdictsAreThoseOfTryingEverything(t *testing.T) {
	const pairs = 400
	counts := map[Verdict]int{}
	for seed := range uint64(pairs) {
		text := generator{Rand: rand.New(rand.NewPCG(4, seed)), hasUndef: seed%2 == 0}.pair()
		pair := Pairs(parse(t, text))[0]
		result := Check(pair.Source, pair.Target, Options{Budget: 300_000})
		inputs := inputsCovered(result)
		if result.Verdict == Unknown || inputs == nil {
			continue
		}
		counts[result.Verdict]++
		if x, y, isWrong := findDifference(pair, inputs); isWrong != (result.Verdict == Refuted) {
			t.Errorf("seed %d, inputs %b and %b: %s: %s\n%s", seed, x, y, summary(result), result.Message, text)
		}
	}
	t.Log(counts)
	if counts[Proved] < pairs/5 || counts[Refuted] < pairs/5 {
		t.Errorf("too few pairs have each verdict: %v", counts)
	}
}
