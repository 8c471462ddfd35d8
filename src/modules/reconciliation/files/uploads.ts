import { mkdtemp, open, readdir, rm, stat, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { invalid, Refusal } from '../../../platform/errors.js';
import { checkFileSize, LIMITS } from './limits.js';

const FOLDER_PREFIX = 'tongbo-upload-';
/** A folder is needed for a moment only, so one of this age belongs to no living process. */
const ABANDONED_AFTER_MS = 60_000;

/** The body of a request that must be a file. */
export function uploadIn({ body, headers }: FastifyRequest): Readable {
  if (!(body instanceof Readable)) throw invalid('body', 'must be the file, as text/csv or application/octet-stream');
  checkFileSize(Number(headers['content-length'] ?? 0));
  return body;
}

/** Keeps uploads on disk while they are needed, because a workbook's index is at its end. */
@Injectable()
export class Uploads implements OnModuleInit {
  private held = 0;

  /** Removes the folders that a crash has left. Those of other users cannot be removed, and stay. */
  async onModuleInit(): Promise<void> {
    const names = await readdir(tmpdir()).catch(() => []);
    const sweep = async (folder: string): Promise<void> => {
      if ((await stat(folder)).mtimeMs < Date.now() - ABANDONED_AFTER_MS) await rm(folder, { recursive: true });
    };
    await Promise.allSettled(
      names.filter((name) => name.startsWith(FOLDER_PREFIX)).map((name) => sweep(join(tmpdir(), name))),
    );
  }

  async hold<T>(upload: Readable, use: (file: FileHandle) => Promise<T>): Promise<T> {
    if (this.held >= LIMITS.uploadsAtOnce) throw tooManyFiles();
    this.held++;
    let file;
    try {
      file = await namelessFile();
      let size = 0;
      // Left open after a refusal, so that the answer can still be sent.
      for await (const chunk of upload.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        checkFileSize(size + chunk.length);
        await writeAt(file, chunk, size);
        size += chunk.length;
      }
      return await use(file);
    } finally {
      this.held--;
      await file?.close();
    }
  }
}

export function tooManyFiles(): Refusal {
  return new Refusal('rate_limited', 'RATE_LIMITED', 'Other files are being reconciled. Upload this one after them.');
}

/** An export holds buyers' names. The system frees a file without a name when its process ends, however that ends. */
async function namelessFile(): Promise<FileHandle> {
  const folder = await mkdtemp(join(tmpdir(), FOLDER_PREFIX));
  try {
    return await open(join(folder, 'export'), 'w+');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Writing by position leaves the file's own position at the start, where the reader begins. */
async function writeAt(file: FileHandle, chunk: Buffer, position: number): Promise<void> {
  for (let done = 0; done < chunk.length;) {
    done += (await file.write(chunk, done, chunk.length - done, position + done)).bytesWritten;
  }
}
