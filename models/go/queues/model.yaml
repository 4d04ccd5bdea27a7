library: the message queue
language: go
checked:
  [github.com/segmentio/kafka-go 0.4.51, github.com/rabbitmq/amqp091-go 1.17.0, github.com/nats-io/nats.go 1.56.0]
types:
  github.com/segmentio/kafka-go:
    methods:
      NewReader: { returns: github.com/segmentio/kafka-go.Reader, flows: [] }
  github.com/segmentio/kafka-go.Reader:
    methods:
      ReadMessage, FetchMessage: &message { source: { kind: message } }
  github.com/rabbitmq/amqp091-go, github.com/rabbitmq/amqp091-go.Connection:
    methods:
      Dial: { returns: github.com/rabbitmq/amqp091-go.Connection, flows: [] }
      Channel: { returns: github.com/rabbitmq/amqp091-go.Channel, flows: [] }
  github.com/rabbitmq/amqp091-go.Channel:
    methods:
      Consume, ConsumeWithContext, Get: *message
  github.com/nats-io/nats.go.Msg:
    properties:
      Data: *message
  github.com/aws/aws-lambda-go/events.SQSEvent:
    properties:
      Records: *message
