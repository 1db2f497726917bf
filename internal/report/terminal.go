package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/english"
	"github.com/pgxlint/pgxlint/internal/finding"
)

const (
	// maxSteps keeps a finding on one screen. JSON and SARIF have them all.
	maxSteps = 6
	// excerptWidth bounds each of the parts of a line before, in and after the span.
	excerptWidth = 100
)

var (
	bold   = color.New(color.Bold)
	faint  = color.New(color.Faint)
	red    = color.New(color.FgRed, color.Bold)
	yellow = color.New(color.FgYellow, color.Bold)
	blue   = color.New(color.FgBlue, color.Bold)
	green  = color.New(color.FgGreen)
)

// Terminal is the text format for a person: with colour, the source and a closing count.
func Terminal(w io.Writer, r *Report) error {
	code, err := r.maskedLines()
	if err != nil {
		return err
	}
	var out strings.Builder
	for _, f := range r.Findings {
		paint := r.paint(f)
		fmt.Fprintf(&out, "%s %s %s\n", bold.Sprint(r.place(f.Span)+":"), Printable(message(f)), paint.Sprint("("+f.Rule+")"))
		excerpt(&out, code[f.Span.File], f.Span, paint, "^", "")
		r.steps(&out, f)
		if f.Escape != nil {
			excerpt(&out, code[f.Escape.File], *f.Escape, blue, "-", " "+analyzers.EscapeMessage)
		}
		if f.Fix != nil {
			fmt.Fprintf(&out, "%s %s\n", faint.Sprintf("%5s =", ""), green.Sprint("fix: "+Printable(analyzers.Redact(f.Fix.Message))))
		}
		out.WriteString("\n")
	}
	r.summary(&out)
	_, err = io.WriteString(w, out.String())
	return err
}

// steps lists those that no excerpt shows, and of many only the first and the last.
func (r *Report) steps(out *strings.Builder, f finding.Finding) {
	var lines []string
	for _, step := range f.Steps {
		if step.Message != analyzers.EscapeMessage && (step.Span.File != f.Span.File || step.Span.Start != f.Span.Start) {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", Printable(r.path(step.Span)), step.Span.Start.Line, Printable(analyzers.Redact(step.Message))))
		}
	}
	if hidden := len(lines) - maxSteps; hidden > 1 {
		lines = slices.Replace(lines, maxSteps/2, maxSteps/2+hidden, fmt.Sprintf("… %d more steps", hidden))
	}
	for _, line := range lines {
		fmt.Fprintf(out, "%s %s\n", faint.Sprintf("%5s >", ""), line)
	}
}

func (r *Report) paint(f finding.Finding) *color.Color {
	if isBug(r.rule(f)) {
		return red
	}
	return yellow
}

// maskedLines returns the files that have findings, without their passwords.
func (r *Report) maskedLines() (map[string][]string, error) {
	if len(r.Findings) == 0 {
		return nil, nil
	}
	secrets, err := r.Secrets()
	if err != nil {
		return nil, err
	}
	code := map[string][]string{}
	for _, f := range r.Findings {
		if path := f.Span.File; code[path] == nil {
			code[path] = strings.Split(string(secrets.Mask(path, r.Contents[path])), "\n")
		}
	}
	return code, nil
}

// excerpt shows the first line of a span, and marks the span below it.
func excerpt(out *strings.Builder, lines []string, span finding.Span, paint *color.Color, mark, label string) {
	if span.Start.Line < 1 || span.Start.Line > len(lines) {
		return
	}
	line := strings.TrimRight(lines[span.Start.Line-1], "\r")
	start, end := min(max(span.Start.Column-1, 0), len(line)), len(line)
	if span.End.Line == span.Start.Line && span.End.Column > span.Start.Column {
		end = min(span.End.Column-1, len(line))
	}
	before, marked, after := visible(line[:start]), visible(line[start:end]), visible(line[end:])
	if excess := runewidth.StringWidth(before) - excerptWidth; excess > 0 {
		before = runewidth.TruncateLeft(before, excess, "…")
	}
	marked, after = runewidth.Truncate(marked, excerptWidth, "…"), runewidth.Truncate(after, excerptWidth, "…")
	marks := strings.Repeat(mark, max(runewidth.StringWidth(marked), 1))
	fmt.Fprintf(out, "%s %s%s%s\n", faint.Sprintf("%5d |", span.Start.Line), before, marked, after)
	fmt.Fprintf(out, "%s %*s%s\n", faint.Sprintf("%5s |", ""), runewidth.StringWidth(before), "", paint.Sprint(marks+label))
}

func visible(code string) string {
	return Printable(strings.ReplaceAll(strings.TrimPrefix(code, "\uFEFF"), "\t", "    "))
}

func (r *Report) summary(out *strings.Builder) {
	if len(r.Findings) == 0 {
		if len(r.Problems) == 0 {
			out.WriteString(green.Sprint("No findings.") + "\n")
		}
		return
	}
	found, fixable, allFixable := map[string]int{}, map[string]int{}, 0
	for _, f := range r.Findings {
		found[f.Rule]++
		if f.Fix != nil {
			fixable[f.Rule]++
			allFixable++
		}
	}
	rules := slices.SortedFunc(maps.Keys(found), func(a, b string) int { return cmp.Or(found[b]-found[a], cmp.Compare(a, b)) })
	for _, rule := range rules {
		row := fmt.Sprintf("%5d %s", found[rule], rule)
		if fixable[rule] > 0 {
			row = fmt.Sprintf("%-22s%s", row, green.Sprintf("%d fixable", fixable[rule]))
		}
		out.WriteString(row + "\n")
	}
	total := english.Count(len(r.Findings), "finding")
	if allFixable > 0 {
		total += fmt.Sprintf(", %d fixable with -fix", allFixable)
	}
	fmt.Fprintf(out, "\n%s For a rule's page: pgxlint explain %s\n", bold.Sprint(total+"."), rules[0])
}
