package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/runner/internal/assets"
	"github.com/heddle-ir/heddle/runner/internal/site"
)

func serveCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:     "serve [flags]",
		Short:   "Serve the playground",
		Long:    "Serve the playground. The server only hands out files: all work is done in the browser.",
		Example: "  heddle serve --addr 127.0.0.1:9000",
		Args:    cobra.NoArgs,
	}
	address := command.Flags().String("addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 picks a free one")
	command.RunE = func(command *cobra.Command, _ []string) error {
		return c.fail(c.serve(command.Context(), *address))
	}
	return command
}

func (c *console) serve(ctx context.Context, address string) error {
	files, err := assets.Site()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	ctx, stop := interruptible(ctx)
	defer stop()
	server := &http.Server{Handler: site.Handler(files), ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Fprintf(c.stdout, "Heddle is at http://%s/\n", listener.Addr())
	if c.printingError() != nil { // Nobody would know where to look, and execute says why.
		return listener.Close()
	}
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}
