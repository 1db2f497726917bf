// Bench times pgxlint beside golangci-lint, go vet and pgxvet on any module
// that builds, and prints a Markdown table. Given a host with pgxlint inside,
// it times that beside the stock one instead. It uses temporary caches only.
//
//	go run -C tools ./bench [flags] /path/to/module
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, os.Args[1:], os.Stdout)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	pgxlint := flags.String("pgxlint", "pgxlint", "the pgxlint `command`")
	pgxvet := flags.String("pgxvet", "pgxvet", "the pgxvet `command`; empty leaves it out")
	golangci := flags.String("golangci-lint", "golangci-lint", "the golangci-lint `command`; empty leaves it out")
	plugin := flags.String("plugin", "", "time this golangci-lint `command`, which has the plugin, against -golangci-lint")
	ourGopls := flags.String("gopls-pgxlint", "", "time this gopls-pgxlint `command` against -gopls")
	gopls := flags.String("gopls", "gopls", "the stock gopls `command`")
	only := flags.String("situations", strings.Join(situations, ","), "the situations to time")
	rounds := flags.Int("rounds", 3, "rounds of the warm situations, of which the median counts")
	edited := flags.String("edit", "", "the `file` to edit, within DIR: Go, or a migration (default: one from the middle of the import graph)")
	inserted := flags.String("insert", "", "the `statement` that the edit adds, in Go or in SQL (default: one that does nothing)")
	if err := flags.Parse(args); err != nil || flags.NArg() != 1 || *rounds < 1 {
		return errors.New("usage: bench [flags] DIR, with at least one round; see -h")
	}
	dir, err := filepath.Abs(flags.Arg(0))
	if err != nil {
		return err
	}
	b := &bench{dir: dir, inserted: *inserted, situations: strings.Split(*only, ","), samples: map[cell][]sample{}}
	for _, situation := range b.situations {
		if !slices.Contains(situations, situation) {
			return fmt.Errorf("unknown situation %q: want one of %s", situation, strings.Join(situations, ", "))
		}
	}
	report := b.printHosts
	if b.tools = hostTools(*golangci, *plugin, *gopls, *ourGopls); len(b.tools) == 0 {
		b.tools, report = peerTools(*pgxlint, *golangci, *pgxvet), b.printPeers
	}
	if err := locate(b.tools); err != nil {
		return err
	}
	if err := b.measure(ctx, *rounds, *edited); err != nil {
		return err
	}
	report(out)
	return nil
}
