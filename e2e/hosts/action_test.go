package hosts_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// An action is what the tests need of action.yml.
type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []step }
}

type step struct {
	ID, Name, Run string
	Dir           string `yaml:"working-directory"`
	Env, With     map[string]string
}

// A job stands in for GitHub's runner. It runs the action's own steps, and not those that use another action.
type job struct {
	*module                   // the workspace
	context map[string]string // the values of expressions
	path    []string
	log     string
}

func newJob(t *testing.T) *job {
	t.Helper()
	j := &job{module: copyOf(t, "example"), path: []string{os.Getenv("PATH")}}
	j.context = map[string]string{"github.sha": "0123abc", "inputs.version": tag, "inputs.download-url": serve(t, releases())}
	j.env = []string{
		"GITHUB_ACTION_PATH=" + tagged(), "GITHUB_WORKSPACE=" + j.dir, "RUNNER_TEMP=" + filepath.Join(t.TempDir(), "with space"),
		"RUNNER_OS=" + map[string]string{"linux": "Linux", "darwin": "macOS"}[runtime.GOOS],
		"RUNNER_ARCH=" + map[string]string{"amd64": "X64", "arm64": "ARM64"}[runtime.GOARCH],
	}
	return j
}

func serve(t *testing.T, dir string) (url string) {
	t.Helper()
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	return server.URL
}

// pretendGo makes the job's Go give another version when it is asked for that alone.
func (j *job) pretendGo(version string) {
	j.t.Helper()
	dir := j.t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\n[ \"$*\" = 'env GOVERSION' ] && exec echo %s\nexec '%s/bin/go' \"$@\"\n", version, j.goEnv("GOROOT"))
	j.check(os.WriteFile(filepath.Join(dir, "go"), []byte(script), 0o700))
	j.path = append([]string{dir}, j.path...)
}

var expression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)

func (j *job) expand(text string) string {
	j.t.Helper()
	return expression.ReplaceAllStringFunc(text, func(whole string) string {
		value, known := j.context[expression.FindStringSubmatch(whole)[1]]
		if !known {
			j.t.Errorf("%s has no value", whole)
		}
		return value
	})
}

// use runs the action, and returns the name of the step that failed, if any did.
func (j *job) use(inputs map[string]string) (failed string) {
	j.t.Helper()
	var a action
	j.check(yaml.Unmarshal([]byte((&module{t: j.t, dir: tagged()}).read("action.yml")), &a))
	for name, input := range a.Inputs {
		j.context["inputs."+name] = cmp.Or(inputs[name], j.context["inputs."+name], input.Default)
	}
	for _, s := range a.Runs.Steps {
		if s.Run != "" && !j.runStep(s) {
			return s.Name
		}
		if s.ID == "restore" {
			j.context["steps.restore.outputs.cache-primary-key"] = j.expand(s.With["key"])
		}
		for _, value := range s.With {
			j.expand(value) // to see that each names something
		}
	}
	return ""
}

func (j *job) runStep(s step) (ok bool) {
	j.t.Helper()
	if expression.MatchString(s.Run) {
		j.t.Errorf("%s puts an expression in its script, where an input would be code", s.Name)
	}
	files := &module{t: j.t, dir: j.t.TempDir()}
	files.write("output", "")
	files.write("path", "")
	cmd := exec.CommandContext(j.t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
	cmd.Dir = filepath.Join(j.dir, j.expand(s.Dir))
	cmd.Env = append(append(cmd.Environ(), j.env...), "PATH="+strings.Join(j.path, ":"),
		"GITHUB_OUTPUT="+filepath.Join(files.dir, "output"), "GITHUB_PATH="+filepath.Join(files.dir, "path"))
	for name, value := range s.Env {
		cmd.Env = append(cmd.Env, name+"="+j.expand(value))
	}
	out, err := cmd.CombinedOutput()
	j.log += string(out)

	for line := range strings.Lines(files.read("output")) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		j.context["steps."+s.ID+".outputs."+name] = value
	}
	for line := range strings.Lines(files.read("path")) {
		j.path = append([]string{strings.TrimSpace(line)}, j.path...)
	}
	return err == nil
}

// expectFailure checks which step fails, and that the log has the text.
func (j *job) expectFailure(inputs map[string]string, step, text string) {
	j.t.Helper()
	if failed := j.use(inputs); failed != step || !strings.Contains(j.log, text) {
		j.t.Errorf("with %v, %q failed; want %q, and %q in:\n%s", inputs, failed, step, text, j.log)
	}
}

func TestActionAnnotates(t *testing.T) {
	t.Parallel()
	newJob(t).expectFailure(nil, "Run pgxlint", "::error file=cancel/cancel.go,")
	newJob(t).expectFailure(map[string]string{"working-directory": "orders", "version": tag[1:]}, "Run pgxlint", "::error file=orders/store.go,")

	j := newJob(t)
	if failed := j.use(map[string]string{"args": "-only=txleak\n  ./db"}); failed != "" {
		t.Errorf("%s failed on a clean package:\n%s", failed, j.log)
	}
	newJob(t).expectFailure(map[string]string{"args": "-only $(true);*"}, "Run pgxlint", `"$(true);*"`)
}

func TestActionKeysCacheByServiceAndNotByPath(t *testing.T) {
	t.Parallel()
	key := func(dir string) string {
		j := newJob(t)
		j.use(map[string]string{"working-directory": dir, "args": "-version"})
		return j.context["steps.restore.outputs.cache-primary-key"]
	}
	if first, elsewhere, other := key("db"), key("./db/"), key("orders"); first != elsewhere || first == other || !strings.Contains(first, tag) {
		t.Errorf("the keys are %q, in another checkout %q, and for another directory %q", first, elsewhere, other)
	}
}

func TestActionKeepsTheCacheThatIsUsed(t *testing.T) {
	t.Parallel()
	j, home := newJob(t), t.TempDir()
	config, err := os.UserConfigDir()
	j.check(err)
	j.env = append(j.env, "HOME="+home, "XDG_CACHE_HOME=", "PGXLINT_CACHE=",
		"XDG_CONFIG_HOME="+config, "GOCACHE="+j.goEnv("GOCACHE"), "GOMODCACHE="+j.goEnv("GOMODCACHE")) // Go stays at the real home
	j.use(nil)
	kept := strings.Replace(j.context["steps.install.outputs.cache-path"], "~", home, 1)
	if entries, err := os.ReadDir(kept); len(entries) == 0 {
		t.Errorf("%s has no entries: %v\n%s", kept, err, j.log)
	}
}

func TestActionInstallsOnlyAPinnedAndIntactRelease(t *testing.T) {
	t.Parallel()
	const install = "Install pgxlint"
	for _, version := range []string{"latest", "v0", "v0.0", tag + "/../" + tag, tag + "\nx"} {
		newJob(t).expectFailure(map[string]string{"version": version}, install, "to one release")
	}
	newJob(t).expectFailure(map[string]string{"version": "v9.9.9"}, install, "cannot download checksums.txt of v9.9.9")

	mirror, release := &module{t: t, dir: t.TempDir()}, &module{t: t, dir: filepath.Join(releases(), tag)}
	mirror.check(os.Mkdir(filepath.Join(mirror.dir, tag), 0o700))
	mirror.write(tag+"/"+archive, release.read(archive)+"\x00")
	for _, checksums := range []string{release.read("checksums.txt"), ""} {
		mirror.write(tag+"/checksums.txt", checksums)
		newJob(t).expectFailure(map[string]string{"download-url": serve(t, mirror.dir)}, install, "does not have the SHA-256")
	}
}
