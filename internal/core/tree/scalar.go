package tree

import (
	"encoding/json"
	"strconv"
	"strings"
)

// resolve gives an unquoted scalar the meaning that it has for kubectl, which follows YAML 1.1.
// A Float without text is an infinity or not a number.
func resolve(plain string) (Kind, string) {
	switch plain {
	case "", "~", "null", "Null", "NULL":
		return Null, ""
	case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		return Bool, "true"
	case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return Bool, "false"
	case ".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF":
		return Float, ""
	}
	switch first := plain[0]; {
	case first == '.':
		return resolveFloat(plain, plain)
	case first == '+' || first == '-' || '0' <= first && first <= '9':
		return resolveNumber(plain)
	default:
		return String, plain
	}
}

func resolveNumber(plain string) (Kind, string) {
	if strings.Trim(plain, "0123456789abcdefABCDEFxXoO+-._") != "" {
		return String, plain
	}
	digits := strings.ReplaceAll(plain, "_", "")
	if value, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return Int, strconv.FormatInt(value, 10)
	}
	if value, err := strconv.ParseUint(digits, 0, 64); err == nil {
		return Float, strconv.FormatUint(value, 10)
	}
	if binary, found := strings.CutPrefix(digits, "0b"); found {
		// kubectl takes a sign after the prefix too.
		if value, err := strconv.ParseInt(binary, 2, 64); err == nil {
			return Int, strconv.FormatInt(value, 10)
		}
	}
	if strings.Trim(digits, "0123456789eE+-.") != "" {
		return String, plain
	}
	return resolveFloat(digits, plain)
}

func resolveFloat(digits, plain string) (Kind, string) {
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return String, plain
	}
	text, _ := json.Marshal(value) // ParseFloat has refused what is not finite.
	if _, err := strconv.ParseInt(string(text), 10, 64); err == nil {
		return Int, string(text)
	}
	return Float, string(text)
}

// IsPlainString reports whether kubectl reads the text, unquoted, as a string and not as null, a boolean or a number.
func IsPlainString(text string) bool {
	kind, _ := resolve(text)
	return kind == String
}
