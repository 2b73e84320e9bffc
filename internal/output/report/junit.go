package report

import "encoding/xml"

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr,omitempty"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	ClassName string        `xml:"classname,attr"`
	Failure   *junitFailure `xml:"failure"`
	Skipped   *junitSkipped `xml:"skipped"`
}

type junitSkipped struct {
	Message string `xml:"message,attr"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a suite for each file, a failed case for each finding, and a skipped one for what was not checked.
func writeJUnit(t terminal, r *Report) error {
	all := junitSuites{
		junitCounts: junitCounts{Name: "trellis", Tests: max(len(r.Findings), 1), Failures: len(r.Findings)},
	}
	for file, findings := range byFile(r.Findings) {
		file = Printable(file)
		suite := junitSuite{junitCounts: junitCounts{Name: file, Tests: len(findings), Failures: len(findings)}}
		// GitLab drops a case whose name repeats.
		names := occurrences{}
		for i := range findings {
			f := &findings[i]
			line, column := position(f)
			suite.Cases = append(suite.Cases, junitCase{
				Name:      names.unique(Printable(f.Rule) + " at " + line + ":" + column),
				ClassName: file,
				Failure: &junitFailure{
					Printable(f.Message), string(f.Severity), file + ":" + line + ":" + column + ": " + withHelp(f),
				},
			})
		}
		all.Suites = append(all.Suites, suite)
	}
	if len(all.Suites) == 0 {
		// Jenkins fails a build whose report has no case.
		all.Suites = []junitSuite{{all.junitCounts, []junitCase{{Name: "check", ClassName: "trellis"}}}}
	}
	if gaps := Unsummarised("junit", r); gaps != "" {
		skipped := junitCase{Name: "not checked", ClassName: "trellis", Skipped: &junitSkipped{gaps}}
		all.Suites = append(all.Suites, junitSuite{junitCounts{Name: "coverage", Tests: 1, Skipped: 1}, []junitCase{skipped}})
		all.Tests++
		all.Skipped++
	}
	t.print(xml.Header)
	encoder := xml.NewEncoder(t)
	encoder.Indent("", "  ")
	defer t.print("\n")
	return encoder.Encode(all)
}
