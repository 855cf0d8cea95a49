package storage

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

const (
	// journalSuffix names the journal, beside the file.
	journalSuffix = ".journal"
	// journalSize bounds the journal, and so the memory that its writes take and the pause
	// in which they are moved to the file.
	journalSize = 512 << 10
	// A record is the length of its body, a checksum, and the body: each key and each
	// value after its length. A value of no length is a deletion.
	recordHeader = 8
)

var (
	errNoRoom  = errors.New("the journal cannot take the writes")
	checksumOf = crc32.MakeTable(crc32.Castagnoli)
)

// journal makes commits durable with one short write and one sync, where bbolt takes
// a dozen scattered pages and two syncs. It holds the writes that the file lacks.
//
// Every transaction of the file stores a new random stamp, and a record's checksum
// covers the stamp that it follows. So a record counts only beside the very state of
// the file that it was written for, and the journal is emptied without being touched.
type journal struct {
	path string
	file *os.File
	// stamp is the file's, or 0 while that is not known.
	stamp uint64
	// end is where the next record goes.
	end int64
	// used is set from the first attempt at a record for the stamp, since even one that
	// failed may have reached the disk.
	used   bool
	record []byte
}

func (j *journal) checksum(body []byte) uint32 {
	return crc32.Update(crc32.Checksum(binary.LittleEndian.AppendUint64(nil, j.stamp), checksumOf), checksumOf, body)
}

// append stores the writes as one record, which is synced on return.
func (j *journal) append(writes []Write) error {
	size := 0
	for _, w := range writes {
		size += len(w.Key) + len(w.New) + 2*binary.MaxVarintLen32
	}
	if j.stamp == 0 || j.end+int64(recordHeader+size) > journalSize {
		return errNoRoom
	}
	if err := j.create(); err != nil {
		return err
	}
	record := slices.Grow(j.record[:0], recordHeader+size)[:recordHeader]
	for _, w := range writes {
		record = append(binary.AppendUvarint(record, uint64(len(w.Key))), w.Key...)
		record = append(binary.AppendUvarint(record, uint64(len(w.New))), w.New...)
	}
	body := record[recordHeader:]
	binary.LittleEndian.PutUint32(record, uint32(len(body)))
	binary.LittleEndian.PutUint32(record[4:], j.checksum(body))
	j.record, j.used = record, true
	if _, err := j.file.WriteAt(record, j.end); err != nil {
		return err
	}
	if err := syncData(j.file); err != nil {
		return err
	}
	j.end += int64(len(record))
	return nil
}

func (j *journal) create() error {
	if j.file != nil {
		return nil
	}
	file, err := os.OpenFile(j.path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if err := syncFolder(filepath.Dir(j.path)); err != nil {
		return errors.Join(err, file.Close())
	}
	j.file = file
	return nil
}

// syncFolder makes a new name outlast a power cut. Windows has no such call.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// replay returns the writes that a crash has left, in order. They end at the first record
// that is not whole, which nobody was told had been made.
func (j *journal) replay() (writes []Write, err error) {
	data, err := os.ReadFile(j.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for j.stamp != 0 && len(data) >= recordHeader {
		size, sum := int64(binary.LittleEndian.Uint32(data)), binary.LittleEndian.Uint32(data[4:])
		if data = data[recordHeader:]; size == 0 || size > int64(len(data)) || j.checksum(data[:size]) != sum {
			break
		}
		for body := data[:size]; len(body) > 0; {
			var key, value []byte
			key, body = nextField(body)
			value, body = nextField(body)
			writes = append(writes, Write{Key: string(key), New: value})
		}
		data, j.end, j.used = data[size:], j.end+recordHeader+size, true
	}
	return writes, err
}

// nextField splits off bytes that follow their length. None are returned as nil.
func nextField(body []byte) (field, rest []byte) {
	size, n := binary.Uvarint(body)
	if size == 0 {
		return nil, body[n:]
	}
	return body[n:][:size], body[n:][size:]
}

// follow empties the journal, for a file that now has the stamp.
func (j *journal) follow(stamp uint64) { j.stamp, j.end, j.used = stamp, 0, false }

// close deletes the journal, unless it has writes that the file lacks.
func (j *journal) close() (err error) {
	if j.file != nil {
		err, j.file = j.file.Close(), nil
	}
	if !j.used {
		_ = os.Remove(j.path) // usually there is none, and one that stays does no harm
	}
	return err
}
