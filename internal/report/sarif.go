package report

import (
	"io"
	"net/url"
	"strings"
	"unicode/utf16"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/sources"
)

func sarifLog(w io.Writer, r *Report) error {
	r = r.inCheckout()
	run := sarif.NewRunWithInformationURI("pgxlint", "https://github.com/pgxlint/pgxlint").WithColumnKind("utf16CodeUnits")
	run.Tool.Driver.WithVersion(r.Version)
	for _, rule := range r.Rules {
		run.Tool.Driver.AddRule(sarif.NewReportingDescriptor().WithID(rule.Name).WithHelpURI(analyzers.URL(rule)).
			WithShortDescription(sarif.NewMultiformatMessageString().WithText(rule.Summary())).
			WithFullDescription(sarif.NewMultiformatMessageString().WithText(fullDescription(rule))).
			WithHelp(sarif.NewMultiformatMessageString().WithText(rule.Summary()).WithMarkdown(analyzers.Redact(rule.Page))))
	}
	prints, files := r.fingerprints(), sources.New(r.Contents)
	for i, f := range r.Findings {
		result := sarif.NewRuleResult(f.Rule).WithLevel(level(r.rule(f))).WithMessage(sarifMessage(message(f))).AddLocation(r.sarifLocation(f.Span, files))
		result.PartialFingerprints = map[string]string{"pgxlint/v1": prints[i]}
		if f.Escape != nil {
			result.AddRelatedLocation(r.sarifLocation(*f.Escape, files).WithID(1).WithMessage(sarifMessage(escapeLabel)))
		}
		run.AddResult(result)
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(r.Problems) == 0)
	for _, problem := range r.Problems {
		notification := sarif.NewNotification().WithLevel("error").WithMessage(sarifMessage(Describe(problem)))
		if path := r.problemPath(problem); path != "" {
			notification.AddLocation(sarifPlace(path, sarif.NewRegion().WithStartLine(problem.Line)))
		}
		invocation.AddToolExecutionNotification(notification)
	}
	if err := sarif.NewReport().AddRun(run.AddInvocation(invocation)).PrettyWrite(w); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// descriptionLimit is the lower of the two that GitHub has documented for a fullDescription.
const descriptionLimit = 1000

// fullDescription returns a rule's summary and the Why of its page, in as many sentences as fit.
func fullDescription(rule *analyzers.Rule) string {
	_, why, _ := strings.Cut(rule.Page, "\n## Why\n")
	why, _, _ = strings.Cut(why, "\n## ")
	text := rule.Summary()
	for sentence := range strings.SplitAfterSeq(strings.Join(strings.Fields(why), " "), ". ") {
		longer := text + " " + strings.TrimSpace(sentence)
		if len(longer) > descriptionLimit {
			break
		}
		text = longer
	}
	return analyzers.Redact(text)
}

// sarifText escapes what would start a placeholder or the target of a link.
var sarifText = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

func sarifMessage(text string) *sarif.Message { return sarif.NewTextMessage(sarifText.Replace(text)) }

func (r *Report) sarifLocation(span finding.Span, files *sources.Files) *sarif.Location {
	column := func(at finding.Position) int {
		return len(utf16.Encode([]rune(strings.TrimPrefix(files.Before(span.File, at), "\uFEFF")))) + 1
	}
	region := sarif.NewRegion().WithStartLine(span.Start.Line).WithStartColumn(column(span.Start)).
		WithEndLine(span.End.Line).WithEndColumn(column(span.End))
	return sarifPlace(r.path(span), region)
}

func sarifPlace(path string, region *sarif.Region) *sarif.Location {
	uri := url.URL{Path: path}
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri.String())).WithRegion(region))
}
