package main

import (
	"flag"
	"fmt"
	"html"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
)

var update = flag.Bool("update", false, "draw docs/terminal.svg again")

const (
	exampleCommand = "$ pgxlint -C example\n"
	columns        = 116
)

// styled matches a piece of text between the codes that set its style and reset it.
var styled = regexp.MustCompile("\x1b\\[([\\d;]+)m(.*?)\x1b\\[[\\d;]+m")

func unstyled(text string) string { return styled.ReplaceAllString(text, "$2") }

func TestReadmeShowsRealFindings(t *testing.T) {
	shown := wrap(lintExample(t))

	_, excerpt, found := strings.Cut(readText(t, "../../README.md"), exampleCommand)
	if !found {
		t.Fatalf("the README lacks %q", exampleCommand)
	}
	excerpt, _, _ = strings.Cut(excerpt, "\n```")
	for finding := range strings.SplitSeq(excerpt, "\n\n") {
		if !strings.Contains("\n"+unstyled(shown), "\n"+finding+"\n\n") {
			t.Errorf("the README has\n%s\nbut the command prints\n%s", finding, unstyled(shown))
		}
	}

	const picture = "../../docs/terminal.svg"
	drawn := draw(exampleCommand + shown)
	if *update {
		if err := os.WriteFile(picture, []byte(drawn), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if readText(t, picture) != drawn {
		t.Error("docs/terminal.svg is out of date; run: go test ./cmd/pgxlint -run Readme -update")
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// lintExample returns what a terminal gets on stdout.
func lintExample(t *testing.T) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "pgxlint", "-C", "../../example")
	cmd.Env, cmd.Stderr = append(cmd.Environ(), "TERM=xterm", "NO_COLOR=", "PGXLINT_CACHE=off"), t.Output()
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	shown, _ := io.ReadAll(terminal) // Linux ends it with an error
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitFindings {
		t.Fatalf("%v:\n%s", err, shown)
	}
	return strings.ReplaceAll(string(shown), "\r\n", "\n")
}

// wrap breaks long lines between words.
func wrap(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		row := ""
		for word := range strings.SplitAfterSeq(line, " ") {
			if len(unstyled(line)) > columns && len(unstyled(row+word)) > columns {
				out.WriteString(strings.TrimSuffix(row, " ") + "\n")
				row = ""
			}
			row += word
		}
		out.WriteString(row)
	}
	return out.String()
}

// draw returns the text as a picture of a terminal.
func draw(text string) string {
	const margin, lineHeight, columnWidth = 16, 17, 8
	styles := map[string]string{
		"1": `font-weight="bold"`, "2": `fill="#8b949e"`, "32": `fill="#7ee787"`,
		"31;1": `fill="#ff7b72" font-weight="bold"`, "33;1": `fill="#e3b341" font-weight="bold"`, "34;1": `fill="#79c0ff" font-weight="bold"`,
	}
	var rows strings.Builder
	y := margin
	for line := range strings.Lines(html.EscapeString(text)) {
		y += lineHeight
		if line = strings.TrimSuffix(line, "\n"); line == "" {
			continue
		}
		line = styled.ReplaceAllStringFunc(line, func(piece string) string {
			parts := styled.FindStringSubmatch(piece)
			return fmt.Sprintf("<tspan %s>%s</tspan>", styles[parts[1]], parts[2])
		})
		fmt.Fprintf(&rows, `<text x="%d" y="%d" xml:space="preserve" style="white-space:pre">%s</text>`+"\n", margin, y, line)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace" font-size="13" fill="#e6edf3">
<title>pgxlint on the example service</title>
<rect width="%[1]d" height="%[2]d" rx="8" fill="#0d1117"/>
%[3]s</svg>
`, 2*margin+columns*columnWidth, y+margin, &rows)
}
