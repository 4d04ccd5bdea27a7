library: Celery, RQ, Kafka and RabbitMQ
language: python
checked: [kafka-python 3.0.13, aiokafka 0.15.0, confluent-kafka 2.16.2, pika 1.5.2]
types:
  # A task is the decorated function itself, so these are known by name.
  any:
    methods:
      delay:
        - flows: [arg0 -> this(0), arg1 -> this(1), arg2 -> this(2), arg3 -> this(3)]
        - { flows: keywords -> this(0), when: { arguments: 1 } }
      apply_async:
        { flows: ["arg0[0]|args=[0] -> this(0)", "arg0[1]|args=[1] -> this(1)", "arg0[2]|args=[2] -> this(2)"] }
  rq.Queue, django_rq:
    methods:
      enqueue: { flows: [arg1 -> arg0(0), arg2 -> arg0(1), arg3 -> arg0(2)] }
  queues.Message:
    source: { kind: message }
  kafka.KafkaConsumer, aiokafka.AIOKafkaConsumer:
    call: { source: { kind: message, into: "return[]" } }
  kafka.KafkaConsumer, aiokafka.AIOKafkaConsumer, confluent_kafka.Consumer:
    methods:
      poll, consume, getone, getmany: { source: { kind: message } }
  pika.BlockingConnection:
    methods:
      channel: { returns: pika.channel.Channel, flows: [] }
  pika.channel.Channel:
    methods:
      basic_consume: { flows: [], callbacks: { at: arg1|on_message_callback=, params: [_, _, _, queues.Message] } }
      basic_get, consume: { source: { kind: message } }
