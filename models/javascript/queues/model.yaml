library: the message queue
language: javascript
checked: [kafkajs 2.2.4, "@types/amqplib 0.10.8", bullmq 6.9.0, sqs-consumer 14.2.8]
types:
  queue.Message:
    source: { kind: message }
  kafkajs.Kafka:
    methods:
      consumer: { returns: kafkajs.Consumer, flows: [] }
  kafkajs.Consumer:
    methods:
      run: { callbacks: { at: arg0.eachMessage|arg0.eachBatch, params: [queue.Message] }, flows: [] }
  amqplib, amqplib/callback_api, amqplib.ChannelModel, amqplib.Connection, amqplib.Channel, amqplib.ConfirmChannel:
    methods:
      connect, createChannel, createConfirmChannel:
        { returns: amqplib.Channel, callbacks: { at: last, params: [_, amqplib.Channel] }, flows: [] }
      consume: &consumes { callbacks: { at: arg1, params: [queue.Message] }, flows: [] }
  bullmq.Worker:
    call: *consumes
  sqs-consumer.Consumer:
    methods:
      create: { callbacks: { at: arg0.handleMessage|arg0.handleMessageBatch, params: [queue.Message] }, flows: [] }
