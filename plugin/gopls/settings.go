package gopls

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/epoch"
)

// A settingsEpoch lasts while no opened package's settings change.
type settingsEpoch struct{ *epoch.Epoch }

// maxDirectories bounds the work at start-up, which reads the settings of each.
const maxDirectories = 500

func resumeSettings(path string) settingsEpoch {
	return settingsEpoch{epoch.Resume(path, maxDirectories, func(line string) bool {
		_, quoted, _ := strings.Cut(line, " ")
		dir, err := strconv.Unquote(quoted)
		if err != nil {
			return false
		}
		settings, err := config.Find(dir)
		return line == record(dir, settings, err)
	})}
}

// find returns a directory's settings, having recorded them before any finding can be made under them.
func (e settingsEpoch) find(dir string) (analyzers.Settings, error) {
	settings, err := config.Find(dir)
	e.Record(record(dir, settings, err))
	return settings, err
}

func record(dir string, settings analyzers.Settings, failure error) string {
	return fmt.Sprintf("%x %q", sha256.Sum256(fmt.Append(nil, settings.Digest(), failure)), dir)
}
