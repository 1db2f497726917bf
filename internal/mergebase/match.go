package mergebase

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/pgxlint/pgxlint/internal/baseline"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sources"
)

// A likeness is what two findings must share to be the same one. The zero value is like no other.
type likeness struct {
	baseline.Entry

	line int // in the merge base
	body string
}

// The ways to be the same finding, surest first. Each finding of the merge base serves once, so a second copy is new.
const (
	onSameLine = iota
	inSameFunction
	inMovedFunction
	inRenamedFunction
	ways
)

// Origins returns the files of the merge base that may have some of a result's findings:
// their own and, for one that may have moved, those that have lost its line.
func (t *Tree) Origins(now *driver.Result) []string {
	c, origins, moved := t.compare(now.Contents), map[string]bool{}, map[string]bool{}
	for _, f := range now.Findings {
		file, function := c.origin(f.Span.File), c.now.Function(f.Span)
		if origins[file] = t.Has(file); function == "" || !c.before.Declares(file, function) {
			moved[gist(c.now.Lines(f.Span.File)[f.Span.Start.Line-1])] = true
		}
	}
	for path, content := range t.Overlay {
		if len(moved) > 0 && content != nil && filepath.Ext(path) == ".go" && !origins[path] && !t.respelled[path] {
			origins[path] = count(c.before.Lines(path), moved) > count(c.now.Lines(cmp.Or(t.renamed[path], path)), moved)
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(origins)), func(path string) bool { return !origins[path] })
}

// gist is quicker than the digest of a line, and coarser.
func gist(line string) string {
	code, _, _ := strings.Cut(line, "//")
	return strings.Join(strings.Fields(code), "")
}

func count(lines []string, gists map[string]bool) (n int) {
	for _, line := range lines {
		if line != "" && gists[gist(line)] {
			n++
		}
	}
	return n
}

// Split returns the findings that the merge base has too, and the others.
func (t *Tree) Split(before, now *driver.Result) (old, added []finding.Finding) {
	c := t.compare(now.Contents)
	var earlier, present [][ways]likeness
	for _, f := range before.Findings {
		file := cmp.Or(t.renamed[f.Span.File], f.Span.File)
		earlier = append(earlier, likenesses(f, file, f.Span.Start.Line, c.before, func(function string) bool { return c.now.Declares(file, function) }))
	}
	for _, f := range now.Findings {
		file := c.origin(f.Span.File)
		present = append(present, likenesses(f, f.Span.File, c.lineBefore(f.Span), c.now, func(function string) bool { return c.before.Declares(file, function) }))
	}
	for i, isOld := range pair(earlier, present) {
		if isOld {
			old = append(old, now.Findings[i])
		} else {
			added = append(added, now.Findings[i])
		}
	}
	return old, added
}

// likenesses describes a finding, given today's name of its file and its line in the merge base, if it has one.
// A function that the other side has in the same file has not moved: to mend one leak does not excuse the next.
func likenesses(f finding.Finding, file string, line int, code *sources.Files, stays func(function string) bool) (all [ways]likeness) {
	entry := baseline.Identify(f, "", code)
	entry.File = file
	if all[inSameFunction].Entry = entry; line > 0 {
		all[onSameLine] = likeness{Entry: entry, line: line}
	}
	function := code.Function(f.Span)
	if function != "" && stays(function) {
		return all
	}
	if entry.File = ""; function != "" {
		all[inMovedFunction].Entry = entry
	}
	entry.Function = ""
	all[inRenamedFunction] = likeness{Entry: entry, body: code.Body(f.Span)}
	return all
}

// pair reports for each present finding whether an earlier one is the same.
func pair(earlier, present [][ways]likeness) []bool {
	used, isOld := make([]bool, len(earlier)), make([]bool, len(present))
	for way := range ways {
		unused := map[likeness][]int{}
		for i, f := range earlier {
			if !used[i] && f[way] != (likeness{}) {
				unused[f[way]] = append(unused[f[way]], i)
			}
		}
		for i, f := range present {
			if alike := unused[f[way]]; !isOld[i] && len(alike) > 0 {
				isOld[i], used[alike[0]], unused[f[way]] = true, true, alike[1:]
			}
		}
	}
	return isOld
}

// A comparison is the code on both sides.
type comparison struct {
	before, now *sources.Files
	origins     map[string]string // the inverse of Tree.renamed
	diffs       map[string][]lcs.Diff
}

// compare takes today's files from contents, which has the fixes so far, or else from disk. One that is not there is empty.
func (t *Tree) compare(contents map[string][]byte) *comparison {
	c := &comparison{origins: map[string]string{}, diffs: map[string][]lcs.Diff{}}
	c.before = sources.Reading(func(path string) []byte {
		content, _ := t.ReadFile(path)
		return content
	})
	c.now = sources.Reading(func(path string) []byte {
		content, _ := project.Overlay(contents).ReadFile(path)
		return content
	})
	for before, now := range t.renamed {
		if t.Has(before) {
			c.origins[now] = before
		}
	}
	return c
}

// origin returns the name of a file in the merge base.
func (c *comparison) origin(file string) string { return cmp.Or(c.origins[file], file) }

// lineBefore returns where a span's first line was in the merge base, or 0 if it has changed.
func (c *comparison) lineBefore(span finding.Span) int {
	diffs, known := c.diffs[span.File]
	if !known {
		diffs = lcs.DiffLines(c.before.Lines(c.origin(span.File)), c.now.Lines(span.File))
		c.diffs[span.File] = diffs
	}
	line, shift := span.Start.Line, 0
	for _, d := range diffs {
		if d.ReplEnd < line {
			shift = d.End - d.ReplEnd
		} else if d.ReplStart < line {
			return 0
		}
	}
	return line + shift
}
