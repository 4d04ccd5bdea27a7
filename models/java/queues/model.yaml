library: the message queue
language: java
checked: [kafka-clients 3.9.0, spring-kafka 3.3.4, spring-rabbit 3.2.4, spring-jms 6.2.5, aws-lambda-java-events 3.14.0]
types:
  ? org.springframework.kafka.annotation.KafkaListener, org.springframework.kafka.annotation.KafkaHandler,
    org.springframework.amqp.rabbit.annotation.RabbitListener, org.springframework.amqp.rabbit.annotation.RabbitHandler,
    org.springframework.jms.annotation.JmsListener
  : call: { callbacks: { at: target, params: [queue.Message] } }
  queue.Message:
    source: { kind: message }
  org.apache.kafka.clients.consumer.ConsumerRecord:
    methods:
      key, value: { source: { kind: message } }
  com.amazonaws.services.lambda.runtime.events.SQSEvent.SQSMessage:
    methods:
      getBody: { source: { kind: message } }
