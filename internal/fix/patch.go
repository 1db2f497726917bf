package fix

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff returns the change as a patch for the file of that name, with no line that has a password:
// none that differs in the masked contents. It also returns the lines of the changes that it leaves out.
func (c Change) Diff(name string, maskedBefore, maskedAfter []byte) (patch string, withheld []int) {
	hidden := secretLines{}
	hidden.add(c.Before, maskedBefore)
	hidden.add(c.After, maskedAfter)

	whole := compare(c.Before, c.After, hidden)
	blocked := whole.blocked()
	if len(blocked) == 0 {
		return whole.unified(name), nil
	}
	part := compare(c.Before, c.undo(blocked), hidden)
	if len(part.blocked()) > 0 {
		part.edits = nil
	}
	return part.unified(name), whole.linesBeyond(part)
}

// secretLines knows a line by its words, so it may move, and gofmt may align it.
type secretLines map[string]bool

func (s secretLines) add(content, masked []byte) {
	maskedLines := lines(string(masked))
	for i, line := range lines(string(content)) {
		if line != maskedLines[i] {
			s[words(line)] = true
		}
	}
}

func (s secretLines) has(line string) bool { return len(s) > 0 && s[words(line)] }

func words(line string) string   { return strings.Join(strings.Fields(line), " ") }
func lines(text string) []string { return slices.Collect(strings.Lines(text)) }

// A lineEdit replaces the lines from start up to end, counted from 0.
type lineEdit struct {
	start, end int
	added      []string
	offset     int // of start, in bytes
}

// A comparison is the lines of a file, and the edits to them, of which no two touch.
type comparison struct {
	lines  []string
	edits  []lineEdit
	hidden secretLines
}

func compare(before, after []byte, hidden secretLines) *comparison {
	c := &comparison{lines: lines(string(before)), hidden: hidden}
	offsets := []int{0}
	for i, line := range c.lines {
		offsets = append(offsets, offsets[i]+len(line))
	}
	for _, e := range udiff.Lines(string(before), string(after)) {
		edit := lineEdit{sort.SearchInts(offsets, e.Start), sort.SearchInts(offsets, e.End), lines(e.New), e.Start}
		if n := len(c.edits) - 1; n >= 0 && c.edits[n].end == edit.start {
			c.edits[n].end, c.edits[n].added = edit.end, append(c.edits[n].added, edit.added...)
		} else {
			c.edits = append(c.edits, edit)
		}
	}
	return c
}

// blocked returns the offsets of the edits that cannot be shown. git needs no context before
// a change, but a line of it after: without one it looks only at the end of the file.
func (c *comparison) blocked() []int {
	var offsets []int
	for _, e := range c.edits {
		if slices.ContainsFunc(slices.Concat(e.added, c.lines[e.start:min(e.end+1, len(c.lines))]), c.hidden.has) {
			offsets = append(offsets, e.offset)
		}
	}
	return offsets
}

// linesBeyond returns where the edits are that a part lacks.
func (c *comparison) linesBeyond(part *comparison) []int {
	var numbers []int
	for _, e := range c.edits {
		i, found := slices.BinarySearchFunc(part.edits, e, func(a, b lineEdit) int { return a.start - b.start })
		if !found || part.edits[i].end != e.end || !slices.Equal(part.edits[i].added, e.added) {
			numbers = append(numbers, e.start+1)
		}
	}
	return numbers
}

// context counts the lines that may be shown, from one on in a direction.
func (c *comparison) context(from, direction int) int {
	n := 0
	for i := from; n < udiff.DefaultContextLines && i >= 0 && i < len(c.lines) && !c.hidden.has(c.lines[i]); i += direction {
		n++
	}
	return n
}

// unified writes the patch. udiff's own cannot give each side of a hunk its own amount of context.
func (c *comparison) unified(name string) string {
	if len(c.edits) == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", label("a/"+name), label("b/"+name))
	opens := func(e lineEdit) int { return e.start - c.context(e.start-1, -1) }
	growth := 0
	for edits := c.edits; len(edits) > 0; {
		var hunk strings.Builder
		start, grown := opens(edits[0]), 0
		done, end := start, start
		for ; len(edits) > 0 && opens(edits[0]) <= end; edits = edits[1:] {
			e := edits[0]
			writeLines(&hunk, " ", c.lines[done:e.start])
			writeLines(&hunk, "-", c.lines[e.start:e.end])
			writeLines(&hunk, "+", e.added)
			done, end, grown = e.end, e.end+c.context(e.end, 1), grown+len(e.added)-(e.end-e.start)
		}
		writeLines(&hunk, " ", c.lines[done:end])
		fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n%s", start+1, end-start, start+1+growth, end-start+grown, hunk.String())
		growth += grown
	}
	return out.String()
}

func writeLines(out *strings.Builder, sign string, lines []string) {
	for _, line := range lines {
		out.WriteString(sign + line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

// label writes a name as git does.
func label(name string) string {
	if quoted := strconv.Quote(name); quoted != `"`+name+`"` {
		return quoted
	}
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}
