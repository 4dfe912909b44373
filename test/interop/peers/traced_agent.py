"""A tool-calling agent under a real instrumentation: traced_agent.py openinference|otel [client-only] < script.json

Writes its spans to the working folder. Their attributes all come from the instrumentation's own libraries.
"""

import json
import os
import sys

from openai import OpenAI
from opentelemetry.exporter.otlp.json.file.trace_exporter import FileSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, ConsoleSpanExporter, SimpleSpanProcessor
from scripted_model import scripted_model

STOCK = {"bolt": "40 in stock", "螺母": "库存 12"}


def count_stock(item):
    if item not in STOCK:
        raise LookupError(f"no such item: {item}")
    return STOCK[item]


class OpenInference:
    def __init__(self, provider):
        from openinference.instrumentation import OITracer, TraceConfig
        from openinference.instrumentation.openai import OpenAIInstrumentor

        OpenAIInstrumentor().instrument(tracer_provider=provider)
        self.tracer = OITracer(provider.get_tracer("stockroom"), TraceConfig())

    def run_agent(self, agent, prompt):
        return self.tracer.agent(agent)(prompt)

    def run_tool(self, tool, _call_id, arguments):
        return self.tracer.tool(tool)(**arguments)


class GenAI:
    def __init__(self, provider):
        # Without the opt-in, the messages go to log records and not to spans.
        os.environ["OTEL_SEMCONV_STABILITY_OPT_IN"] = "gen_ai_latest_experimental"
        os.environ["OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"] = "span_only"
        from opentelemetry.instrumentation.openai_v2 import OpenAIInstrumentor
        from opentelemetry.util.genai.handler import TelemetryHandler

        OpenAIInstrumentor().instrument(tracer_provider=provider)
        self.handler = TelemetryHandler(tracer_provider=provider)

    def run_agent(self, agent, prompt):
        with self.handler.invoke_local_agent("openai"):
            return agent(prompt)

    def run_tool(self, tool, call_id, arguments):
        with self.handler.tool(tool.__name__, tool_call_id=call_id, arguments=arguments):
            return tool(**arguments)


class ClientOnly:
    """Leaves the agent and its tools untraced, so that each model call is a trace of its own."""

    def run_agent(self, agent, prompt):
        return agent(prompt)

    def run_tool(self, tool, _call_id, arguments):
        return tool(**arguments)


def converse(client, tracing, script):
    def answer(call):
        try:
            result = tracing.run_tool(count_stock, call.id, json.loads(call.function.arguments))
        except LookupError as error:
            result = str(error)
        return {"role": "tool", "tool_call_id": call.id, "content": result}

    def stock_agent(prompt):
        messages = [{"role": "system", "content": script["system"]}, {"role": "user", "content": prompt}]
        tools = [{"type": "function", "function": script["tool"]}]
        while True:
            completion = client.chat.completions.create(model=script["model"], messages=messages, tools=tools)
            reply = completion.choices[0].message
            if not reply.tool_calls:
                return reply.content
            messages.append(reply.model_dump(exclude_none=True))
            messages.extend(answer(call) for call in reply.tool_calls)

    tracing.run_agent(stock_agent, script["prompt"])


def main():
    script = json.load(sys.stdin)
    with open("console.json", "w", encoding="utf-8") as console, scripted_model(script["replies"]) as url:
        provider = TracerProvider()
        provider.add_span_processor(SimpleSpanProcessor(ConsoleSpanExporter(out=console)))
        provider.add_span_processor(SimpleSpanProcessor(FileSpanExporter("otlp-each.jsonl")))
        provider.add_span_processor(BatchSpanProcessor(FileSpanExporter("otlp-batch.json")))
        tracing = {"openinference": OpenInference, "otel": GenAI}[sys.argv[1]](provider)
        if "client-only" in sys.argv:
            tracing = ClientOnly()
        converse(OpenAI(base_url=url, api_key="unused", max_retries=0), tracing, script)
        provider.shutdown()


if __name__ == "__main__":
    main()
