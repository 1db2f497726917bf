package modules

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/project"
)

// RunEarlier analyses an earlier version of the code under today's settings, as far as that may have the findings which
// some files have now. It takes their modules whole, and those of the plan with files that have changed, since code moves.
func (p *Plan) RunEarlier(ctx context.Context, version project.Overlay, withFindings, changed []string, progress func(done, total int)) (*driver.Result, error) {
	earlier, overlay := &Plan{dir: p.dir}, project.Overlay{}
	maps.Copy(overlay, version)
	for _, file := range slices.Concat(withFindings, changed) {
		root, today := version.Nearest(filepath.Dir(file), "go.mod"), p.targetOf(file)
		hasFindings := slices.Contains(withFindings, file)
		if root == "" || !hasFindings && root != project.Nearest(today.Dir, "go.mod") {
			continue
		}
		i := slices.IndexFunc(earlier.targets, func(t target) bool { return t.Root == root })
		if i < 0 {
			i, earlier.targets = len(earlier.targets), append(earlier.targets, p.whole(project.Module{Dir: root, Root: root}, today.settings))
			for _, manifest := range earlier.targets[i].Manifests() { // the go command writes no file that an overlay has
				overlay[manifest], _ = version.ReadFile(manifest)
			}
		}
		if len(p.base.Patterns) > 0 && hasFindings && version.Has(file) { // the user may name what a wildcard passes over
			earlier.targets[i].config.Patterns = append(earlier.targets[i].config.Patterns, file)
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
