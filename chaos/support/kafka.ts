/** A real Kafka broker: Apache's own jars from Maven Central, run as one KRaft node on loopback. */
import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import kafkajs, { type Kafka } from 'kafkajs';
import { startChild } from '../../src/cli/launcher/child.js';
import { LOOPBACK } from '../../src/cli/launcher/index.js';
import { startService, type PrivateService } from '../../src/cli/launcher/service.js';
// It mends a timer of kafkajs that would keep this process busy too.
import '../../src/modules/notification/kafka-topics.js';
import { steadyPort } from './ports.js';
import { cached, javaTools, run } from './tools.js';

const KAFKA_VERSION = '4.1.2';

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>tongbo</groupId><artifactId>broker</artifactId><version>0</version>
  <dependencies>
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>${KAFKA_VERSION}</version></dependency>
  </dependencies>
</project>`;

/** Its `url` is `host:port`, as `KAFKA_BROKERS` takes it. Topics are created on first use, with three partitions. */
export async function startKafka(): Promise<PrivateService> {
  const { java, mvn, env } = await javaTools();
  const jars = await cached(`kafka-${KAFKA_VERSION}`, async (folder) => {
    const pom = join(folder, 'pom.xml');
    await writeFile(pom, POM);
    await run(mvn, ['-B', '-q', '-f', pom, 'dependency:copy-dependencies', `-DoutputDirectory=${folder}`], env);
  });
  // The quick compiler and the serial collector halve the start on two cores.
  const jvm = ['-Xmx512m', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-cp', join(jars, '*')];

  return startService(async (scratch) => {
    const [url, controller] = [`${LOOPBACK}:${await steadyPort()}`, `${LOOPBACK}:${await steadyPort()}`];
    const config = join(scratch, 'server.properties');
    await writeFile(config, properties(url, controller, join(scratch, 'data')));
    const clusterId = randomBytes(16).toString('base64url');
    await run(java, [...jvm, 'kafka.tools.StorageTool', 'format', `--cluster-id=${clusterId}`, '--config', config]);
    return {
      url,
      async start() {
        const child = await startChild(java, [...jvm, 'kafka.Kafka', config]);
        await child.ready(async () => {
          const admin = kafkaClient(url, 0).admin();
          await admin.listTopics().finally(() => admin.disconnect());
        });
        return child;
      },
    };
  });
}

/** For a reader of what the server has published. */
export function kafkaClient(url: string, retries = 10): Kafka {
  return new kafkajs.Kafka({ brokers: [url], logLevel: kafkajs.logLevel.NOTHING, retry: { retries } });
}

function properties(broker: string, controller: string, data: string): string {
  return `
    node.id=1
    process.roles=broker,controller
    listeners=PLAINTEXT://${broker},CONTROLLER://${controller}
    advertised.listeners=PLAINTEXT://${broker}
    controller.listener.names=CONTROLLER
    controller.quorum.voters=1@${controller}
    log.dirs=${data}
    num.partitions=3
    offsets.topic.num.partitions=1
    offsets.topic.replication.factor=1
    group.initial.rebalance.delay.ms=0
    log.cleaner.dedupe.buffer.size=8388608
  `;
}
