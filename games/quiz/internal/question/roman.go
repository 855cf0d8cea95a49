package question

import (
	"math/rand/v2"
	"strings"
)

var (
	romanLetters = map[int]byte{1: 'I', 5: 'V', 10: 'X', 50: 'L', 100: 'C', 500: 'D', 1000: 'M'}
	// romanDigits spells each digit in multiples of its place's unit.
	romanDigits = [10][]int{{}, {1}, {1, 1}, {1, 1, 1}, {1, 5}, {5}, {5, 1}, {5, 1, 1}, {5, 1, 1, 1}, {1, 10}}
	// lookAlikes are numbers that a swap or a miscount confuses, such as IV and VI.
	lookAlikes = [][2]int{{4, 6}, {9, 11}, {4, 9}, {7, 8}, {2, 3}}
)

// numerals have the value of each letter as their terms.
func numerals(rng *rand.Rand) [][]int {
	hundreds := pick(rng, 0, 1, 2, 4, 5, 6, 9, 10, 14, 16, 19)
	tens, units := pick(rng, lookAlikes...), pick(rng, lookAlikes...)
	return twoSlips(func(i, j int) (letters []int) {
		n := 100*hundreds + 10*tens[i] + units[j]
		for unit := 1000; unit > 0; unit /= 10 {
			for _, multiple := range romanDigits[n/unit%10] {
				letters = append(letters, multiple*unit)
			}
		}
		return letters
	})
}

func numeralValue(letters []int) (n int) {
	for i, letter := range letters {
		if i+1 < len(letters) && letter < letters[i+1] {
			letter = -letter
		}
		n += letter
	}
	return n
}

func numeralLines(letters []int, answer string) []string {
	var numeral strings.Builder
	for _, letter := range letters {
		numeral.WriteByte(romanLetters[letter])
	}
	return []string{"`" + numeral.String() + "` = " + answer}
}
