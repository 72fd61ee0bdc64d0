import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;

/** Runs NUL-separated statements from standard input. Each result row is a line: statement, change kind, Base64 values. */
public class FlinkScript {
  public static void main(String[] arguments) throws Exception {
    TableEnvironment tables = TableEnvironment.create(Configuration.fromMap(Map.of(
        "execution.runtime-mode", arguments[0],
        "parallelism.default", "1",
        "table.local-time-zone", "UTC",
        "rest.address", "127.0.0.1",
        "rest.bind-address", "127.0.0.1")));
    String[] statements = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\0");
    for (int index = 0; index < statements.length; index++) {
      TableResult result = tables.executeSql(statements[index]);
      try (CloseableIterator<Row> rows = result.collect()) {
        while (rows.hasNext()) System.out.println(line(index, rows.next()));
      }
    }
    System.exit(0);
  }

  private static String line(int statement, Row row) {
    StringJoiner line = new StringJoiner("\t").add("row").add(Integer.toString(statement)).add(row.getKind().shortString());
    for (int position = 0; position < row.getArity(); position++) {
      Object value = row.getField(position);
      line.add(value == null ? "-" : Base64.getEncoder().encodeToString(value.toString().getBytes(StandardCharsets.UTF_8)));
    }
    return line.toString();
  }
}
