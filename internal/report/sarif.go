package report

import (
	"io"
	"net/url"
	"strings"
	"unicode/utf16"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/finding"
)

func sarifLog(w io.Writer, r *Report) error {
	r = r.inCheckout()
	run := sarif.NewRunWithInformationURI("pgxlint", "https://github.com/pgxlint/pgxlint").WithColumnKind("utf16CodeUnits")
	run.Tool.Driver.WithVersion(r.Version)
	for _, rule := range r.Rules {
		run.Tool.Driver.AddRule(sarif.NewReportingDescriptor().WithID(rule.Name).WithHelpURI(analyzers.URL(rule)).
			WithShortDescription(sarif.NewMultiformatMessageString().WithText(rule.Summary())).
			WithHelp(sarif.NewMultiformatMessageString().WithText(rule.Summary()).WithMarkdown(analyzers.Redact(rule.Page))))
	}
	prints := r.fingerprints()
	for i, f := range r.Findings {
		result := sarif.NewRuleResult(f.Rule).WithLevel(level(r.rule(f))).WithMessage(sarifMessage(message(f))).AddLocation(r.sarifLocation(f.Span))
		result.PartialFingerprints = map[string]string{"pgxlint/v1": prints[i]}
		if f.Escape != nil {
			result.AddRelatedLocation(r.sarifLocation(*f.Escape).WithID(1).WithMessage(sarifMessage(escapeLabel)))
		}
		run.AddResult(result)
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(r.Problems) == 0)
	for _, problem := range r.Problems {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("error").
			WithMessage(sarifMessage(analyzers.Redact(problem.Where + ": " + problem.Cause))))
	}
	if err := sarif.NewReport().AddRun(run.AddInvocation(invocation)).PrettyWrite(w); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// sarifText escapes what would start a placeholder or the target of a link.
var sarifText = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

func sarifMessage(text string) *sarif.Message { return sarif.NewTextMessage(sarifText.Replace(text)) }

func (r *Report) sarifLocation(span finding.Span) *sarif.Location {
	column := func(at finding.Position) int {
		return len(utf16.Encode([]rune(strings.TrimPrefix(r.Sources.Before(span.File, at), "\uFEFF")))) + 1
	}
	region := sarif.NewRegion().WithStartLine(span.Start.Line).WithStartColumn(column(span.Start)).
		WithEndLine(span.End.Line).WithEndColumn(column(span.End))
	uri := url.URL{Path: r.path(span)}
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri.String())).WithRegion(region))
}
