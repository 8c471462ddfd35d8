import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.UUID;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.EventsApi;
import org.openapitools.client.api.OperatorsLedgerApi;
import org.openapitools.client.api.OrdersApi;
import org.openapitools.client.model.*;

/** A storefront on the generated client. It takes the demo's addresses and keys from the environment. */
public class PayAndRefund {
  private static final String BUYER = "java-buyer";

  public static void main(String[] args) throws Exception {
    ApiClient store = connect("STORE_API_KEY");
    OrdersApi orders = new OrdersApi(store);

    var tea = new OrdersPlaceRequestItemsInner().sku("tea").name("녹차").unitPrice(15_000L).quantity(2);
    Order order = orders.ordersPlace(BUYER, newKey(), new OrdersPlaceRequest().addItemsItem(tea));
    String orderNo = order.getOrderNo();
    say("Placed", order.getStatus(), order.getGatewayAmount());

    var confirm = new OrdersConfirmRequest().orderNo(orderNo).paymentKey(payInTheWindow(order));
    try {
      orders.ordersConfirm(newKey(), confirm.amount(100L), BUYER);
    } catch (ApiException refusal) {
      say("Refused", refusal.getCode(), store.getObjectMapper().readValue(refusal.getResponseBody(), Problem.class).getCode());
    }
    say("Confirmed", orders.ordersConfirm(newKey(), confirm.amount(order.getGatewayAmount()), BUYER).getStatus());

    var oneUnit = new OrdersRefundRequestItemsInner().lineNo(1).quantity(1);
    Refund refund = orders.ordersRefund(orderNo, newKey(), new OrdersRefundRequest().reason("단순 변심").addItemsItem(oneUnit), BUYER);
    say("Refunded", refund.getStatus(), refund.getAmount());
    order = orders.ordersGet(orderNo, BUYER);
    say("Read again", order.getStatus(), order.getRefundedAmount());

    // Reading every event of the sample data shows that each of their types can be decoded.
    Thread.sleep(2000);
    EventsApi events = new EventsApi(store);
    for (var page = events.eventsList(100, null, null); !page.getData().isEmpty(); page = events.eventsList(100, page.getNextCursor(), null)) {
      for (Event event : page.getData()) {
        if (event.getActualInstance() instanceof PaymentCanceledEvent canceled && orderNo.equals(canceled.getOrderNo())) {
          say("Event", canceled.getClass().getSimpleName());
        }
      }
    }

    var ledger = new OperatorsLedgerApi(connect("OPERATOR_TOKEN"));
    say("Journal", ledger.ledgerEntries(null, null, orderNo, null, null, null, null, null, null).getData().size(), "entries");
  }

  private static ApiClient connect(String secretsName) {
    ApiClient client = new ApiClient();
    client.updateBaseUri(System.getenv("TONGBO_URL"));
    return client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + System.getenv(secretsName)));
  }

  /** The sandbox plays the buyer, and gives the payment key that the gateway's window would. */
  private static String payInTheWindow(Order order) throws Exception {
    var json = new ObjectMapper();
    String body = json.writeValueAsString(Map.of("orderId", order.getCheckout().getGatewayOrderId(), "amount", order.getGatewayAmount()));
    var request = HttpRequest.newBuilder(URI.create(System.getenv("SANDBOX_URL") + "/sandbox/pay"))
        .header("Content-Type", "application/json")
        .POST(HttpRequest.BodyPublishers.ofString(body));
    var client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    return json.readTree(client.send(request.build(), HttpResponse.BodyHandlers.ofString()).body()).get("paymentKey").asText();
  }

  private static String newKey() {
    return UUID.randomUUID().toString();
  }

  private static void say(String step, Object... facts) {
    System.out.print("> " + step + ":");
    for (Object fact : facts) System.out.print(" " + fact);
    System.out.println();
  }
}
