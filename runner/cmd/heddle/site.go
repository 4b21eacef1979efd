package main

import (
	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/runner/internal/assets"
	"github.com/heddle-ir/heddle/runner/internal/site"
)

func siteCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:     "site DIR",
		Short:   "Write the playground as a static site",
		Long:    "Write the playground as a static site, which works from any path of any web server.",
		Example: "  heddle site public/playground",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			files, err := assets.Site()
			if err != nil {
				return c.fail(err)
			}
			return c.fail(site.Write(files, args[0]))
		},
	}
}
