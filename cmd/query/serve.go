package main

import (
	"fmt"
	"net"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/web"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "play and explore the library in a browser, and answer lookups over HTTP",
		UsageText: "query serve [--addr 127.0.0.1:8080] [--allow-origin ORIGIN]",
		Description: "It prints its address and runs until Ctrl-C. It only reads, and finds tables that are added or replaced meanwhile. " +
			"Programs can ask /api/tables and /api/lookup?table=&position=&after= for JSON.\n\n" +
			"Example:\n  query serve --addr 127.0.0.1:9000",
		Flags: []cli.Flag{
			kit.DirFlag(),
			&cli.StringFlag{Name: "addr", Usage: "listen on this `HOST:PORT`; port 0 picks a free one", Value: "127.0.0.1:8080"},
			&cli.StringSliceFlag{Name: "allow-origin", Usage: "let pages from this `ORIGIN`, such as http://localhost:5173, ask; may be repeated"},
		},
		Action: serve,
	}
}

func serve(c *cli.Context) error {
	if c.NArg() > 0 {
		return kit.Usagef("serve takes no arguments; it serves the whole library, which --dir chooses")
	}
	_, port, _ := net.SplitHostPort(c.String("addr"))
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return kit.Usagef("--addr %q is not a host and a port; write it as in 127.0.0.1:8080", c.String("addr"))
	}
	origins, err := allowedOrigins(c)
	if err != nil {
		return err
	}
	library := openLibrary(c)
	defer library.Close()
	tables, _, err := library.Tables()
	if err != nil {
		return err
	}
	ctx, stop := kit.Interruptible(c.Context)
	defer stop()
	listener, err := net.Listen("tcp", c.String("addr"))
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr, such as 127.0.0.1:0 for any free port", err)
	}
	defer listener.Close()

	if _, err := fmt.Fprintf(c.App.Writer, "http://%s\n", listener.Addr()); err != nil {
		return err
	}
	for _, cause := range library.Absent() {
		notice(c, cause)
	}
	if len(tables) == 0 {
		notice(c, fmt.Sprintf("the library %s has no tables yet; tablegen batch builds a starter set", kit.Dir(c)))
	}
	if !web.IsLoopback(listener.Addr().String()) {
		notice(c, "anyone who can reach this machine can read the library's tables; there is no password")
	}
	fmt.Fprintln(c.App.ErrWriter, "Open that address in a browser. Ctrl-C stops the server.")
	return web.Serve(ctx, listener, web.Config{Library: library, Dir: c.String("dir"), Specs: specs(), Origins: origins, Log: c.App.ErrWriter})
}

func allowedOrigins(c *cli.Context) (origins []string, err error) {
	for _, text := range c.StringSlice("allow-origin") {
		origin, anyone, err := web.ParseOrigin(text)
		if err != nil {
			return nil, kit.Usagef("--allow-origin %w", err)
		}
		if anyone {
			notice(c, "with --allow-origin "+origin+", any site that you visit can read the library's tables")
		}
		origins = append(origins, origin)
	}
	return origins, nil
}
