package modules

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/project"
)

// RunEarlier reports on the packages of some files in an earlier version of the code, under today's settings.
// It loads their modules whole, as the usual run does, so that the two share the cache.
func (p *Plan) RunEarlier(ctx context.Context, version project.Overlay, files []string, progress func(done, total int)) (*driver.Result, error) {
	earlier, overlay := &Plan{dir: p.dir}, project.Overlay{}
	maps.Copy(overlay, version)
	for _, file := range files {
		root := version.Nearest(filepath.Dir(file), "go.mod")
		if _, err := os.Stat(filepath.Join(root, "go.mod")); root == "" || err != nil { // the go command finds a module on disk only
			continue
		}
		i := slices.IndexFunc(earlier.targets, func(t target) bool { return t.Root == root })
		if i < 0 {
			i, earlier.targets = len(earlier.targets), append(earlier.targets, p.whole(project.Module{Dir: root, Root: root}, p.targetOf(file).settings))
			for _, manifest := range earlier.targets[i].Manifests() { // the go command writes no file that an overlay has
				overlay[manifest], _ = version.ReadFile(manifest)
			}
		}
		config := &earlier.targets[i].config
		config.Focus = append(config.Focus, filepath.Dir(file))
		if len(p.base.Patterns) > 0 { // the user may name what a wildcard passes over
			config.Patterns = append(config.Patterns, file)
		}
	}
	return earlier.Run(ctx, overlay, progress)
}

// whole returns the target for all of a module, of which no source will be shown.
func (p *Plan) whole(m project.Module, settings analyzers.Settings) target {
	base := p.base
	base.Patterns, base.NoWorkspace, base.ShowsNoSource = []string{"./..."}, !m.InWorkspace(), true
	return newTarget(m, base, func(string) (analyzers.Settings, error) { return settings, nil })
}
