package edit

import (
	"bytes"
	"strings"
)

func isFlowIndicator(c byte) bool { return strings.IndexByte(",[]{}", c) >= 0 }

// name moves past an anchor, an alias or a tag.
func (s *scanner) name(stopInFlow bool) {
	for s.at++; !isBlank(s.peek()) && !s.atIndicator(':'); s.at++ {
		if stopInFlow && isFlowIndicator(s.peek()) {
			return
		}
	}
}

func (s *scanner) quoted(quote byte) {
	for s.at++; s.at < len(s.text); s.at++ {
		c := s.peek()
		if quote == '"' && c == '\\' || quote == '\'' && c == quote && s.text.at(s.at+1) == quote {
			s.at++
		} else if c == quote {
			s.at++
			return
		}
	}
	s.at = len(s.text)
	s.failed = true
}

// plain moves past an unquoted scalar, which goes on in lines that are indented beyond its parent.
func (s *scanner) plain(parent int, inFlow bool) {
	end := s.at
	for s.at < len(s.text) {
		c := s.peek()
		if s.atIndicator(':') || inFlow && isFlowIndicator(c) || c == '#' && isBlank(s.text.at(s.at-1)) || s.atMarker("...") {
			break
		}
		s.at++
		if !isBlank(c) {
			end = s.at
		} else if c == '\n' {
			if first := s.text.afterSpaces(s.at); !isBreak(s.text.at(first)) && first-s.at <= parent {
				break
			}
		}
	}
	s.at = end
}

// blockScalar moves to the end of the last line that is part of the value.
func (s *scanner) blockScalar(parent int) {
	header := s.text.blockHeader(s.at)
	indent := 0
	if digit := bytes.IndexAny(header, "123456789"); digit >= 0 {
		indent = max(parent, 0) + int(header[digit]-'0')
	}
	s.at += len(header)
	if comment := s.text.afterSpaces(s.at); s.text.at(comment) == '#' {
		s.comments = append(s.comments, extent{comment, s.text.lineEnd(comment)})
		s.at = s.text.lineEnd(comment)
	}
	for line := s.text.nextLine(s.at); line < len(s.text); line = s.text.nextLine(line) {
		content := s.text[line:s.text.lineEnd(line)]
		depth := len(content) - len(bytes.TrimLeft(content, " "))
		if depth < len(content) {
			if indent == 0 {
				indent = max(depth, parent+1, 1)
			}
			if depth < indent {
				return
			}
		}
		if indent > 0 && len(content) > indent || bytes.IndexByte(header, '+') >= 0 {
			s.at = line + len(content)
			s.endsInScalar = s.text.nextLine(line) == len(s.text) && bytes.IndexByte(header, '-') < 0
		}
	}
}

// blockHeader returns the `|` or `>` at the offset with its indicators.
func (t text) blockHeader(offset int) []byte {
	rest := bytes.TrimLeft(t[offset+1:], "+-123456789")
	return t[offset : len(t)-len(rest)]
}

// lastLeaf returns the value in which a block collection ends, or any other value itself.
func (s *span) lastLeaf() *span {
	for s.form.isBlock() {
		s = &s.entries[len(s.entries)-1].value
	}
	return s
}
