package baseline

import (
	"maps"
	"slices"

	"github.com/pgxlint/pgxlint/internal/project"
)

// legacyOrigin finds where the paths of a v1 file in home start, for a run in dir. That is the directory
// of the writer's go.work, else go.mod, and the writer may have had a go.work that this run has not.
// Another origin is tried only if no file exists at this run's, so a file that worked means what it did.
func legacyOrigin(b Baseline, home, dir string) (from origin, warning string) {
	usual := origin{dir: project.Root(dir)}
	if len(b) == 0 || usual.found(b) > 0 {
		return usual, ""
	}
	var moved, shortened []origin
	for _, at := range slices.Concat(project.Upward(project.Resolve(dir)), project.Upward(home)) {
		moved = append(moved, origin{dir: at})
	}
	// A go.work above the repository put directories in the paths that another checkout lacks.
	for _, prefix := range commonPrefixes(b) {
		for _, at := range project.Upward(home) {
			shortened = append(shortened, origin{at, prefix})
		}
	}
	fitting := best(b, moved)
	if len(fitting) == 0 {
		fitting = best(b, shortened)
	}
	if len(fitting) != 1 {
		return usual, ""
	}
	return fitting[0], "is of v1, and was written under another go.work or go.mod; write it again to make it v2"
}

// best returns the origins under which the most files exist, less those that only repeat another.
func best(b Baseline, candidates []origin) (fitting []origin) {
	var sample string
	for entry := range b {
		sample = max(sample, entry.File)
	}
	most, seen := 1, map[string]bool{}
	for _, candidate := range candidates {
		if seen[candidate.locate(sample)] {
			continue
		}
		seen[candidate.locate(sample)] = true
		if n := candidate.found(b); n > most {
			most, fitting = n, []origin{candidate}
		} else if n == most {
			fitting = append(fitting, candidate)
		}
	}
	return fitting
}

// commonPrefixes returns the directories that hold every file, each with its slash.
func commonPrefixes(b Baseline) []string {
	holds := map[string]int{}
	for entry := range b {
		for i, c := range entry.File {
			if c == '/' {
				holds[entry.File[:i+1]]++
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(holds)), func(prefix string) bool { return holds[prefix] < len(b) })
}
