package plugin

import (
	"crypto/sha256"
	"fmt"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/project"
)

// moduleSettings are the settings of each module, by its root.
type moduleSettings map[string]analyzers.Settings

// settingsOfModules returns those of the modules that golangci-lint can check from dir: its own, and the others of its workspace.
func (l linter) settingsOfModules(dir string) (moduleSettings, error) {
	starts := map[string]string{}      // of the search for a file, as in the command
	members, _ := project.Members(dir) // golangci-lint says what is wrong with go.work
	for _, root := range members {
		starts[root] = root
	}
	home := project.Nearest(dir, "go.mod")
	if home != "" {
		starts[home] = dir
	}
	modules := moduleSettings{}
	for root, start := range starts {
		var err error
		if l.block != nil {
			modules[root] = config.In(root, *l.block)
		} else if modules[root], err = config.Find(start); err != nil {
			return nil, err
		}
	}
	// The defaults would have rules at work that nobody has turned on.
	modules[analyzers.OtherModules] = analyzers.Settings{Selections: modules[home].Selections}
	return modules, nil
}

func (m moduleSettings) librariesOf(root string) analyzers.Libraries {
	return m[root].LibrariesOf(root)
}

// digest differs if any finding may.
func (m moduleSettings) digest() string {
	return m.join(func(root string) string { return m[root].Digest() })
}

// factsDigest differs if any fact may; it is "" if nothing is declared.
func (m moduleSettings) factsDigest() string {
	return m.join(func(root string) string { return m.librariesOf(root).Digest() })
}

func (m moduleSettings) join(digestOf func(root string) string) string {
	digests := map[string]string{}
	for root := range m {
		if digest := digestOf(root); digest != "" {
			digests[root] = digest
		}
	}
	if len(digests) == 0 {
		return ""
	}
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(nil, digests))) // which sorts the keys
}
