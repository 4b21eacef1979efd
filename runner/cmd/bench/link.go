package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// unit is one file of a program: shared templates and types, a local, a constructor, and a call of the next file.
const unit = `#include <algorithm>
#include <vector>
struct Item { int key; double weight; };
static int calls;
static std::vector<Item> items(3);
int unitNEXT(int);
int unitTHIS(int key) {
  items.push_back({key, 1.5});
  return ++calls + std::count_if(items.begin(), items.end(), [](Item i) { return i.key > 0; }) + unitNEXT(key);
}
`

func measureLinking(b *bench) {
	template, err := os.ReadFile(compiledByClang(b, "unit.cpp", unit))
	b.check(err)
	link := func(count int) cost {
		ours := command{heddle, "link", "-S"}
		peer := command{"llvm-link-22", "-S"}
		for n := range count {
			numbering := strings.NewReplacer("THIS", fmt.Sprintf("%04d", n), "NEXT", fmt.Sprintf("%04d", n+1))
			path := b.write(fmt.Sprintf("unit%d.ll", n), numbering.Replace(string(template)))
			ours = append(ours, path)
			peer = append(peer, path)
		}
		if b.output(ours) != b.output(peer) {
			b.check(errors.New("heddle and llvm-link-22 print different modules"))
		}
		costs := b.measure(5, ours, peer)
		what := fmt.Sprintf("%d modules of %d lines", count, strings.Count(string(template), "\n"))
		printRatios(what, costs[0], peer[0], costs[1])
		return costs[0]
	}
	printGrowth(link(20), link(200))
}
