package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// A choice is the value of a flag that takes one of a few words.
type choice struct {
	value string
	words []string
}

// add defines the flag on a command. The first word is the default.
func (c *choice) add(command *cobra.Command, name, usage string, words ...string) {
	*c = choice{value: words[0], words: words}
	command.Flags().Var(c, name, usage)
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("expected %s", strings.Join(c.words, " or "))
	}
	c.value = word
	return nil
}
